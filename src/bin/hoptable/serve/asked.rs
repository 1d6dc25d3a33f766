//! Receiving a request: its query string, its body and the end of its path.

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequestParts, Path, Request as Http};
use axum::http::{Method, StatusCode};
use hoptable::internal::{Fields, Key};
use hoptable::{Error, Result};
use http_body_util::BodyExt;

use super::Service;
use super::budget::Share;
use super::reply::Refusal;
use crate::json;

/// The text of a request.
pub struct Asked {
    pub query_string: String,
    /// That of a POST.
    pub body: Option<String>,
}

impl Asked {
    /// The text, and what its body holds of the budget.
    pub async fn receive(service: &'static Service, http: Http) -> Result<(Self, Share), Refusal> {
        let query_string = http.uri().query().unwrap_or_default().to_owned();
        let (mut body, mut share) = (None, service.budget.share());
        if http.method() == Method::POST {
            let bytes = read_body(service, http.into_body(), &mut share).await;
            body = Some(text(bytes.map_err(Refusal::ending_connection)?)?);
        }
        Ok((Self { query_string, body }, share))
    }

    pub fn bytes(&self) -> usize {
        self.query_string.len() + self.body.as_ref().map_or(0, String::len)
    }

    /// The fields of the query string. A mistyped parameter is refused, since ignoring it would
    /// answer another question.
    pub fn parameters(&self) -> Result<Fields<'_>> {
        let mut fields = Fields::default();
        for (name, text) in form_urlencoded::parse(self.query_string.as_bytes()) {
            match Key::named(&name) {
                Some(key) => fields.set(key, text)?,
                // Beside a body, a parameter is held to the rule for that body's members.
                None if self.body.is_some() => fields.set_other(&name, |_| text.clone()),
                None => {
                    let known = Key::ALL.map(|(_, name)| name).join(", ");
                    return Err(Error::input(format!(
                        "unknown parameter '{name:.60}': use {known}"
                    )));
                }
            }
        }
        Ok(fields)
    }

    /// The fields of the query string and the body together.
    pub fn fields(&self) -> Result<Fields<'_>> {
        let mut fields = self.parameters()?;
        self.body.iter().try_for_each(|body| json::read_query(body, &mut fields))?;
        Ok(fields)
    }
}

/// A request's whole body, if it is small enough, has room and comes in time. Bytes are counted as
/// they come, so that a length that is only announced takes no room from others.
pub async fn read_body(
    service: &Service,
    mut body: Body,
    share: &mut Share,
) -> Result<Vec<u8>, Refusal> {
    let (most, timeout) = (service.args.max_body, service.args.timeout);
    let check_length = |length: u64| {
        if length <= most as u64 {
            return Ok(());
        }
        let message = format!("the body is past the limit of {most} bytes (--max-body)");
        Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message))
    };
    check_length(body.size_hint().lower())?;
    let read = async {
        let mut bytes = Vec::new();
        while let Some(frame) = body.frame().await {
            let frame =
                frame.map_err(|cause| Error::input(format!("the body cannot be read: {cause}")))?;
            let Some(more) = frame.data_ref() else { continue };
            let length = bytes.len() + more.len();
            check_length(length as u64)?;
            share.grow_to(length)?;
            bytes.extend_from_slice(more);
        }
        Ok(bytes)
    };
    tokio::time::timeout(timeout, read).await.unwrap_or_else(|_| {
        let message =
            format!("the body did not come within the time limit of {timeout:?} (--timeout)");
        Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, message))
    })
}

pub async fn last_segment(request: Http) -> Result<String> {
    let segment = Path::from_request_parts(&mut request.into_parts().0, &()).await;
    segment.map(|Path(segment)| segment).map_err(|cause| Error::input(cause.body_text()))
}

/// A body's text, without any byte order mark.
fn text(body: Vec<u8>) -> Result<String> {
    let mut text = String::from_utf8(body).map_err(|_| Error::input("the body is not UTF-8"))?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}
