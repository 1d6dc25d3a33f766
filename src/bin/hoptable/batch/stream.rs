//! Answering a batch line by line, so that each answer keeps its place.

use std::io;

use hoptable::internal::{
    Catalog, Fields, Line, PlainQuery, Request, Session, parse_line, scan_numeric_line,
};
use hoptable::{Answer, Error, Result};

use super::input::MAX_LINE;
use super::opening::{Form, Opening};
use super::sheet::Extended;
use super::{BatchFormat, scenario, tuple};
use crate::failure::{Failure, Outcome, advised, is_bad_input};
use crate::json;
use crate::output::{self, AnswerLines};
use crate::progress::Progress;

pub struct Stream<'a> {
    catalog: &'a Catalog,
    session: Session,
    /// Whether the options name a board.
    has_board: bool,
    /// Until the form is known.
    opening: Option<Opening>,
    form: Form,
    /// The part of a CSV row that has come so far, and how many lines that is.
    row: (Vec<u8>, u64),
    format: BatchFormat,
    answers: AnswerLines,
    extended: Option<Extended>,
    progress: Option<Progress>,
    lines: u64,
    /// The queries so far, good or bad.
    queries: u64,
    /// How many the first line promised.
    count: Option<u64>,
    any_bad: bool,
}

impl<'a> Stream<'a> {
    pub fn new(
        catalog: &'a Catalog,
        has_board: bool,
        format: BatchFormat,
        progress: Option<Progress>,
    ) -> Self {
        Self {
            catalog,
            session: catalog.pool.session(),
            has_board,
            opening: Some(Opening::default()),
            form: Form::Lines,
            row: (Vec::new(), 0),
            format,
            answers: AnswerLines::new(format == BatchFormat::Json),
            extended: None,
            progress,
            lines: 0,
            queries: 0,
            count: None,
            any_bad: false,
        }
    }

    pub fn answer_lines(&mut self, mut bytes: &[u8]) -> Outcome {
        self.progress.iter().for_each(|bar| bar.advance(bytes.len() as u64));
        while let Some(opening) = self.opening.as_mut().filter(|_| !bytes.is_empty()) {
            let line = take_line(&mut bytes);
            let form = opening.take(line);
            match form.map_err(|error| error.at(format_args!("line {}", opening.lines)))? {
                Some(Form::Lines) => self.stop_holding()?,
                Some(form) => self.begin(form)?,
                None => {}
            }
        }
        self.answer_each(bytes)
    }

    pub fn holds_a_bad_line(&self) -> bool {
        self.opening.as_ref().is_some_and(Opening::is_owed_an_answer)
    }

    /// Decides that there is no header, and answers the lines that were held back.
    pub fn stop_holding(&mut self) -> Outcome {
        let Some(Opening { held, .. }) = self.opening.take() else { return Ok(()) };
        if !held.is_empty() {
            self.check_format()?;
        }
        self.answer_each(&held)?;
        self.flush()
    }

    /// Passes over a header and its title.
    fn begin(&mut self, form: Form) -> Outcome {
        self.lines = self.opening.take().map_or(0, |opening| opening.lines as u64);
        self.form = form;
        self.check_format()?;
        if let (Form::Sheet(sheet), BatchFormat::Csv) = (&self.form, self.format) {
            written(self.extended.insert(Extended::new(sheet)).push(sheet, "distance"))?;
        }
        Ok(())
    }

    fn check_format(&self) -> Result<()> {
        if self.format == BatchFormat::Csv && !matches!(self.form, Form::Sheet(_)) {
            return Err(Error::input(
                "--format csv needs CSV input with a header, such as from,to",
            ));
        }
        Ok(())
    }

    fn answer_each(&mut self, mut bytes: &[u8]) -> Outcome {
        let plain = matches!(self.form, Form::Lines);
        while !bytes.is_empty() {
            self.lines += 1;
            if plain && let Some((query, len)) = scan_numeric_line(bytes) {
                bytes = &bytes[len..];
                self.queries += 1;
                match self.plain(query) {
                    Ok(answer) => self.answers.push(&answer),
                    Err(error) => self.reject(error)?,
                }
            } else {
                self.any_line(take_line(&mut bytes))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn plain(&mut self, query: PlainQuery) -> Result<Answer> {
        let (solver, problem) = self
            .session
            .pose(self.catalog, &Request { board: query.board, ..Request::default() })?;
        problem.distance(solver, problem.place_ends([query.from, query.to])?)
    }

    #[inline(never)]
    fn any_line(&mut self, line: &[u8]) -> Outcome {
        if line.contains(&0) {
            return self.give_up(Error::input("the input is binary: save it as text"));
        }
        if self.row.0.len() > MAX_LINE {
            return self.give_up(Error::input("a quoted cell does not end within 1 MiB"));
        }
        let result = match self.form {
            Form::Lines => self.free_line(line),
            Form::Sheet(_) => self.sheet_line(line),
            Form::Scenarios => self.scenario_line(line),
        };
        let Some(result) = result.transpose() else { return Ok(()) };
        self.queries += 1;
        match (result, &self.form, &mut self.extended) {
            (Ok(answer), Form::Sheet(sheet), Some(extended)) => {
                let distance = answer.distance().map_or("-1".into(), |moves| moves.to_string());
                written(extended.push(sheet, &distance))?;
            }
            (Ok(answer), ..) => self.answers.push(&answer),
            (Err(error), ..) => self.reject(error)?,
        }
        Ok(())
    }

    fn free_line(&mut self, line: &[u8]) -> Result<Option<Answer>> {
        let text = String::from_utf8_lossy(line);
        let code = text.split('#').next().unwrap_or_default().trim();
        if code.starts_with('{') {
            let mut fields = Fields::default();
            json::read_query(&text, &mut fields)?;
            return self
                .session
                .distance(self.catalog, &fields.request(self.catalog)?, fields.ends()?)
                .map(Some);
        }
        if code.contains(['(', '[']) {
            let (request, ends) = tuple::read(&code.replace('"', ""))?;
            if request.board.is_none() && !self.has_board {
                return Err(Error::input(
                    "a tuple without a side needs --board, such as 8 or infinite",
                ));
            }
            return self.session.distance(self.catalog, &request, ends).map(Some);
        }
        match parse_line(line)? {
            Line::Query(query) => return self.plain(query).map(Some),
            Line::Count(count) if self.count.is_none() && self.queries == 0 => {
                self.count = Some(count)
            }
            Line::Count(count) => {
                return Err(Error::input(format!(
                    "{count} is not a query: only the first line may be a count"
                )));
            }
            Line::Nothing => {}
        }
        Ok(None)
    }

    /// Adds a line to the CSV row, and answers the row once it is whole.
    fn sheet_line(&mut self, line: &[u8]) -> Result<Option<Answer>> {
        let (Form::Sheet(sheet), (row, lines)) = (&mut self.form, &mut self.row) else {
            return Ok(None);
        };
        let is_open = sheet.is_open(line, *lines > 0);
        row.extend(line);
        *lines += 1;
        if is_open {
            return Ok(None);
        }
        sheet.read(row);
        row.clear();
        *lines = 0;
        let Some(fields) = sheet.fields(self.catalog)? else { return Ok(None) };
        self.session
            .distance(self.catalog, &fields.request(self.catalog)?, fields.ends()?)
            .map(Some)
    }

    fn scenario_line(&mut self, line: &[u8]) -> Result<Option<Answer>> {
        let line = String::from_utf8_lossy(line);
        if line.trim().is_empty() || line.trim().starts_with('#') {
            return Ok(None);
        }
        let ends = scenario::read(&line, self.catalog.fixed_map())?;
        let (solver, problem) = self.session.pose(self.catalog, &Request::default())?;
        problem.distance(solver, ends).map(Some)
    }

    /// Reports the current line as bad. Only a fault that is not the line's own ends the batch.
    #[cold]
    fn reject(&mut self, error: Error) -> Outcome {
        if !is_bad_input(&error) {
            self.flush()?;
            return Err(error.into());
        }
        let error = advised(error).at(format_args!("line {}", self.lines));
        self.any_bad = true;
        match (&self.form, &mut self.extended) {
            (Form::Sheet(sheet), Some(extended)) => written(extended.push(sheet, "error"))?,
            _ => self.answers.push_error(&error),
        }
        // On a terminal, this keeps the message beside its line.
        self.flush()?;
        let print = || output::note(format_args!("error: {error}"));
        self.progress.as_ref().map_or_else(print, |bar| bar.suspend(print));
        Ok(())
    }

    /// Rejects the line that could not be read, and all that follows it.
    pub fn unreadable_line(mut self, error: Error) -> Outcome {
        self.stop_holding()?;
        self.lines += 1;
        self.give_up(error)
    }

    #[cold]
    fn give_up(&mut self, error: Error) -> Outcome {
        if let Form::Sheet(sheet) = &mut self.form {
            // A row that never ends is named by the line where it starts.
            self.lines -= self.row.1;
            sheet.cells.clear();
        }
        self.reject(Error::new(error.kind(), format!("{error}; the rest was not read")))?;
        Err(Failure::BadLines)
    }

    pub fn flush(&mut self) -> Outcome {
        written(self.extended.as_mut().map_or(Ok(()), Extended::flush))?;
        self.answers.flush()
    }

    pub fn finish(mut self) -> Outcome {
        self.stop_holding()?;
        if self.row.1 > 0 {
            self.lines += 1;
            return self.give_up(Error::input("a quoted cell never ends"));
        }
        self.progress = None;
        let found = self.queries;
        if let Some(count) = self.count.filter(|&count| count != found) {
            output::note(format_args!(
                "warning: the count on the first line is {count}, but the number of queries is {found}"
            ));
        }
        if self.any_bad { Err(Failure::BadLines) } else { Ok(()) }
    }
}

fn take_line<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length = bytes.iter().position(|&byte| byte == b'\n').map_or(bytes.len(), |at| at + 1);
    let line;
    (line, *bytes) = bytes.split_at(length);
    line
}

fn written(result: io::Result<()>) -> Outcome {
    result.map_err(|cause| output::unwritable(output::STDOUT, &cause))
}
