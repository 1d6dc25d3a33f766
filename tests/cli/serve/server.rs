//! A running `hoptable serve` and a bare HTTP/1.1 client, for the tests and the benchmark.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Turns a hang into a failure. It is no speed target.
const PATIENCE: Duration = Duration::from_secs(60);

/// A server on a free loopback port, killed when dropped.
pub struct Server {
    pub child: Child,
    pub address: String,
    log: Mutex<Receiver<String>>,
}

impl Server {
    pub fn start(options: &[&str]) -> Self {
        let mut child = Command::new(env!("CARGO_BIN_EXE_hoptable"))
            .args(["serve", "--listen", "127.0.0.1:0"])
            .args(options)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let (sender, log) = channel();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|l| sender.send(l)));
        let mut server = Self { child, address: String::new(), log: Mutex::new(log) };
        let line = server.await_log("listening on http://");
        server.address = line.split_once("http://").unwrap().1.to_owned();
        server
    }

    /// The next line of stderr that holds `text`.
    pub fn await_log(&self, text: &str) -> String {
        let (log, mut others) = (self.log.lock().unwrap(), Vec::new());
        while let Ok(line) = log.recv_timeout(PATIENCE) {
            if line.contains(text) {
                return line;
            }
            others.push(line);
        }
        panic!("no {text:?} in {others:?}");
    }

    pub fn connect(&self) -> Client {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Client(BufReader::new(stream))
    }

    pub fn get(&self, target: &str) -> Reply {
        self.connect().ask("GET", target, "")
    }

    pub fn post(&self, target: &str, body: impl ToString) -> Reply {
        self.connect().ask("POST", target, &body.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// One connection, kept alive.
pub struct Client(BufReader<TcpStream>);

impl Client {
    pub fn ask(&mut self, method: &str, target: &str, body: &str) -> Reply {
        self.send(&request(method, target, body));
        self.reply()
    }

    pub fn send(&mut self, text: &str) {
        self.send_bytes(text.as_bytes());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).unwrap();
    }

    /// False once the server has closed the connection.
    pub fn try_send(&mut self, text: &str) -> bool {
        self.0.get_mut().write_all(text.as_bytes()).is_ok()
    }

    pub fn finish_sending(&mut self) {
        self.0.get_ref().shutdown(Shutdown::Write).unwrap();
    }

    /// Waits for a reply to begin. False if the connection ends first.
    pub fn has_reply(&mut self) -> bool {
        self.0.fill_buf().is_ok_and(|bytes| !bytes.is_empty())
    }

    pub fn reply(&mut self) -> Reply {
        let status = self.line().split(' ').nth(1).unwrap().parse().unwrap();
        let (mut length, mut content_type) = (0, String::new());
        while let Some((name, value)) = self.line().to_lowercase().split_once(": ") {
            match name {
                "content-length" => length = value.parse().unwrap(),
                "content-type" => content_type = value.split(';').next().unwrap().to_owned(),
                _ => {}
            }
        }
        let mut body = vec![0; length];
        self.0.read_exact(&mut body).unwrap();
        Reply { status, content_type, body: String::from_utf8(body).unwrap() }
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        assert!(self.0.read_line(&mut line).unwrap() > 0, "the server closed the connection");
        line.trim_end().to_owned()
    }
}

pub fn request(method: &str, target: &str, body: &str) -> String {
    format!(
        "{method} {target} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

/// Waits for something that the server does in its own time.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never came about");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub content_type: String,
    pub body: String,
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.content_type, "application/json", "{self:?}");
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn answer(&self) -> Value {
        assert_eq!(self.status, 200, "{self:?}");
        self.json()
    }

    #[track_caller]
    pub fn fails(&self, status: u16, message: &str) {
        assert_eq!(self.status, status, "{self:?}");
        let named = self.json()["error"].as_str().is_some_and(|error| error.contains(message));
        assert!(named, "no {message:?} in {self:?}");
    }
}
