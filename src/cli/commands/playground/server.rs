//! HTTP for the playground's own page, and for no other.

use std::error::Error;
use std::io::Read;
use std::net::TcpListener;
use std::time::Duration;

use touche::header::{
    CACHE_CONTROL, CONTENT_TYPE, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS, X_FRAME_OPTIONS,
};
use touche::{Body, HttpBody, Method, Request, Response, Server, StatusCode};

use super::child::ChildLines;
use super::files;
use crate::playground::{Event, expect_request_size};

const MAX_CONNECTIONS: usize = 32;
const READ_TIMEOUT: Duration = Duration::from_secs(5);
const TEXT: &str = "text/plain";
const LINES: &str = "application/x-ndjson";

type Reply = Result<Response<Body>, Box<dyn Error + Send + Sync>>;

pub fn serve(listener: &TcpListener, port: u16) {
    let server = Server::builder()
        .max_threads(MAX_CONNECTIONS)
        .read_timeout(READ_TIMEOUT);
    let server = server
        .nodelay(true)
        .from_connections(listener.incoming().flatten());
    _ = server.serve(move |request| respond(request, port));
}

fn respond(request: Request<Body>, port: u16) -> Reply {
    if !is_from_own_page(&request, port) {
        let why = format!("The playground answers only its own page, http://127.0.0.1:{port}/\n");
        return reply(StatusCode::FORBIDDEN, TEXT, why);
    }
    let (method, path) = (request.method(), request.uri().path());
    match files::find(path) {
        Some((kind, text)) if [Method::GET, Method::HEAD].contains(method) => {
            reply(StatusCode::OK, kind, text)
        }
        None if path == "/answer" && method == Method::POST => answer(request.into_body()),
        _ => reply(StatusCode::NOT_FOUND, TEXT, "There is no such page.\n"),
    }
}

/// Another site's page sends its own `Origin`, or its own `Host` if it points its name at us.
fn is_from_own_page(request: &Request<Body>, port: u16) -> bool {
    let host = match port {
        80 => "127.0.0.1".into(),
        _ => format!("127.0.0.1:{port}"),
    };
    let (headers, origin) = (request.headers(), format!("http://{host}"));
    headers.get_all(HOST).iter().eq([&host])
        && headers.get_all(ORIGIN).iter().all(|own| *own == origin)
}

fn answer(body: Body) -> Reply {
    let Some(length) = body.len() else {
        return reply(
            StatusCode::LENGTH_REQUIRED,
            TEXT,
            "Give a Content-Length.\n",
        );
    };
    if let Err(failure) = expect_request_size(length) {
        let event = format!("{}\n", Event::failure(&failure));
        return reply(StatusCode::PAYLOAD_TOO_LARGE, LINES, event);
    }
    let mut request = Vec::new();
    body.into_reader().read_to_end(&mut request)?;
    reply(
        StatusCode::OK,
        LINES,
        Body::from_iter(ChildLines::of(&request)?),
    )
}

fn reply(status: StatusCode, kind: &str, body: impl Into<Body>) -> Reply {
    let response = Response::builder()
        .status(status)
        .header(CONTENT_TYPE, format!("{kind}; charset=utf-8"))
        .header(CACHE_CONTROL, "no-store")
        .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(X_FRAME_OPTIONS, "DENY");
    Ok(response.body(body.into())?)
}
