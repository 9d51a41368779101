//! HTTP for the playground's own page, and for no other. No client can hold more than a bounded
//! amount of memory, or hold anything for long without making progress.

use std::io;
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{
    CACHE_CONTROL, CONTENT_TYPE, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS, X_FRAME_OPTIONS,
};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutStream;

use super::child::ChildOutput;
use super::files;
use crate::playground::{Event, expect_request_size};
use crate::search::error::Error;

static CONNECTIONS: Semaphore = Semaphore::const_new(64);
const MAX_HEADER: usize = 1 << 16;
/// The time that a client has to send its header, to send its body, and to take more of the reply.
const CLIENT_TIMEOUT: Duration = Duration::from_secs(5);
const TEXT: &str = "text/plain";
const LINES: &str = "application/x-ndjson";

type Content = Either<Full<Bytes>, ChildOutput>;
type Reply = Result<Response<Content>, Box<dyn std::error::Error + Send + Sync>>;

/// Serves from a thread of its own. A client that stops reading is dropped within `time_limit`.
pub fn start(listener: std::net::TcpListener, time_limit: Duration) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    let accept = async move {
        while let Ok(turn) = CONNECTIONS.acquire().await {
            let Ok((stream, _)) = listener.accept().await else {
                // The process may be out of file handles for a moment.
                sleep(CLIENT_TIMEOUT / 100).await;
                continue;
            };
            tokio::spawn(async move {
                serve_connection(stream, port, time_limit).await;
                drop(turn);
            });
        }
    };
    std::thread::Builder::new().spawn(move || runtime.block_on(accept))?;
    Ok(())
}

async fn serve_connection(stream: TcpStream, port: u16, time_limit: Duration) {
    _ = stream.set_nodelay(true);
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(CLIENT_TIMEOUT.min(time_limit)));
    // A broken connection concerns only its own client.
    _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(CLIENT_TIMEOUT.min(time_limit))
        .max_buf_size(MAX_HEADER)
        .serve_connection(
            TokioIo::new(Box::pin(stream)),
            service_fn(|request| respond(request, port)),
        )
        .await;
}

async fn respond(request: Request<Incoming>, port: u16) -> Reply {
    if !is_from_own_page(&request, port) {
        let why = format!("The playground answers only its own page, http://127.0.0.1:{port}/\n");
        return reply(StatusCode::FORBIDDEN, TEXT, whole(why));
    }
    let (method, path) = (request.method(), request.uri().path());
    match files::find(path) {
        Some((kind, text)) if [Method::GET, Method::HEAD].contains(method) => {
            reply(StatusCode::OK, kind, whole(text))
        }
        None if path == "/answer" && method == Method::POST => answer(request.into_body()).await,
        _ => reply(
            StatusCode::NOT_FOUND,
            TEXT,
            whole("There is no such page.\n"),
        ),
    }
}

/// A cross-site request has a foreign `Origin`, or with DNS rebinding a foreign `Host`.
fn is_from_own_page(request: &Request<Incoming>, port: u16) -> bool {
    let host = match port {
        80 => "127.0.0.1".into(),
        _ => format!("127.0.0.1:{port}"),
    };
    let (headers, origin) = (request.headers(), format!("http://{host}"));
    headers.get_all(HOST).iter().eq([&host])
        && headers.get_all(ORIGIN).iter().all(|own| *own == origin)
}

async fn answer(mut body: Incoming) -> Reply {
    let Some(length) = body.size_hint().exact() else {
        let why = whole("Give a Content-Length.\n");
        return reply(StatusCode::LENGTH_REQUIRED, TEXT, why);
    };
    if let Err(failure) = expect_request_size(length) {
        // A client that is still sending would lose the reply.
        _ = timeout(CLIENT_TIMEOUT, async {
            while let Some(Ok(_)) = body.frame().await {}
        })
        .await;
        return refuse(StatusCode::PAYLOAD_TOO_LARGE, &failure);
    }
    let request = timeout(CLIENT_TIMEOUT, body.collect()).await??.to_bytes();
    match ChildOutput::of(&request).await {
        Ok(output) => reply(StatusCode::OK, LINES, Either::Right(output)),
        Err(error) => {
            let failure = Error::Io("start the solver".into(), error);
            refuse(StatusCode::INTERNAL_SERVER_ERROR, &failure)
        }
    }
}

fn refuse(status: StatusCode, failure: &Error) -> Reply {
    reply(
        status,
        LINES,
        whole(format!("{}\n", Event::failure(failure))),
    )
}

fn whole(text: impl Into<Bytes>) -> Content {
    Either::Left(Full::new(text.into()))
}

fn reply(status: StatusCode, kind: &str, content: Content) -> Reply {
    let response = Response::builder()
        .status(status)
        .header(CONTENT_TYPE, format!("{kind}; charset=utf-8"))
        .header(CACHE_CONTROL, "no-store")
        .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(X_FRAME_OPTIONS, "DENY");
    Ok(response.body(content)?)
}
