//! Responses, and refusals with their statuses.

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use hoptable::internal::Remedy;
use hoptable::{Error, ErrorKind};

use crate::json;

pub type Reply = Result<Response, Refusal>;

pub struct Refusal {
    status: StatusCode,
    pub message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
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
            Remedy::MaxMoves => Some("max_moves bounds the moves"),
            Remedy::WorkLimit => Some("the service's --work-limit raises it"),
            _ => None,
        };
        Self::new(status, error.advised(advice).to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, json_reply(json::line(&json::error(self.message)))).into_response()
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
