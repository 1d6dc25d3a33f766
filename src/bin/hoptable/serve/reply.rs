//! Responses, and refusals with their statuses.

use axum::body::Body;
use axum::http::header::{CONNECTION, CONTENT_TYPE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use hoptable::internal::Remedy;
use hoptable::{Error, ErrorKind};

use crate::json;

pub type Reply = Result<Response, Refusal>;

pub struct Refusal {
    status: StatusCode,
    pub message: String,
    ends_connection: bool,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), ends_connection: false }
    }

    /// Tells the client not to use the connection again, as when its body is left unread.
    pub fn ending_connection(self) -> Self {
        Self { ends_connection: true, ..self }
    }

    /// The whole HTTP message, for a connection that hyper does not serve or has given up.
    pub fn into_last_message(self) -> String {
        let (status, body) = (self.status, json::error(self.message));
        let headers = "content-type: application/json\r\nconnection: close";
        format!("HTTP/1.1 {status}\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}", body.len())
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            _ if error.remedy() == Some(Remedy::LoadedMap) => StatusCode::NOT_FOUND,
            ErrorKind::Input => StatusCode::BAD_REQUEST,
            ErrorKind::Limit => StatusCode::UNPROCESSABLE_ENTITY,
            _ => {
                tracing::error!("{error}");
                StatusCode::INTERNAL_SERVER_ERROR
            }
        };
        let advice = |remedy| match remedy {
            Remedy::GivePiece => Some("give one as piece"),
            Remedy::LoadedMap => Some("see /v1/tables"),
            Remedy::MaxCost => Some("max_cost bounds the cost"),
            Remedy::MaxMoves => Some("max_moves bounds the moves"),
            Remedy::WorkLimit => Some("the service's --work-limit raises it"),
            _ => None,
        };
        Self::new(status, error.advised(advice).to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let close = self.ends_connection.then_some([(CONNECTION, "close")]);
        (self.status, close, json_reply(json::error(self.message))).into_response()
    }
}

pub fn json_reply(body: impl Into<Body>) -> Response {
    typed("application/json", body)
}

pub fn typed(content_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}
