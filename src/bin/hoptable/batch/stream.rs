//! Answering a batch line by line, so that each answer keeps its place.

use hoptable::internal::{
    Catalog, Fields, Line, PlainQuery, Request, Session, parse_line, scan_numeric_line,
};
use hoptable::{Answer, Cost, Error, Result};
use indicatif::ProgressBar;

use super::input::take_line;
use super::opening::{Form, Opening};
use super::scenario::Scenarios;
use super::tally::Tally;
use super::{BatchFormat, tuple};
use crate::destination::Destination;
use crate::failure::{Failure, Outcome, advised, is_bad_input};
use crate::lengths::write_length;
use crate::{json, notes};

pub struct Stream<'a> {
    catalog: &'a Catalog,
    session: Session,
    /// Whether the options name a board.
    has_board: bool,
    /// Until the form is known.
    opening: Option<Opening>,
    form: Form,
    /// The line on which the latest CSV row starts.
    row_start: u64,
    /// Whether the latest run of lines ended in a CR, which an LF may yet follow.
    after_return: bool,
    format: BatchFormat,
    /// The lines that the next `flush` writes.
    answers: Vec<u8>,
    progress: ProgressBar,
    tally: Tally,
}

impl<'a> Stream<'a> {
    pub fn new(
        catalog: &'a Catalog,
        has_board: bool,
        format: BatchFormat,
        progress: ProgressBar,
    ) -> Self {
        Self {
            catalog,
            session: Session::new(catalog.solver()),
            has_board,
            opening: Some(Opening::default()),
            form: Form::Lines,
            row_start: 0,
            after_return: false,
            format,
            answers: Vec::new(),
            progress,
            tally: Tally::default(),
        }
    }

    pub fn answer_lines(&mut self, mut bytes: &[u8]) -> Outcome {
        self.progress.inc(bytes.len() as u64);
        let after_return = std::mem::replace(&mut self.after_return, bytes.ends_with(b"\r"));
        if after_return && let Some(rest) = bytes.strip_prefix(b"\n") {
            bytes = rest;
            // It ends no further line, but a quoted cell keeps it.
            if let Form::Sheet(sheet) = &mut self.form {
                _ = sheet.rows.push(b"\n");
            }
        }
        while let Some(opening) = self.opening.as_mut().filter(|_| !bytes.is_empty()) {
            let line = take_line(&mut bytes);
            let form = opening.take(line, self.catalog.settings.notation);
            match form.map_err(|error| error.at(format_args!("line {}", opening.lines)))? {
                Some(Form::Lines) => self.stop_holding()?,
                Some(form) => self.begin(form, line)?,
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

    /// Passes over a header and its title. `line` is the one that showed the form.
    fn begin(&mut self, form: Form, line: &[u8]) -> Outcome {
        let Opening { lines, ends_in_query, .. } = self.opening.take().unwrap_or_default();
        self.tally.lines = lines as u64;
        self.form = form;
        self.check_format()?;
        if matches!(self.form, Form::Scenarios(_)) && self.catalog.lacks_diagonal() {
            notes::note(
                "note: a diagonal step counts as 1 here, but a scenario's lengths need --diagonal sqrt2",
            );
        }
        if let (Form::Sheet(sheet), BatchFormat::Csv) = (&self.form, self.format) {
            sheet.write_row(&mut self.answers, "distance");
        }
        if ends_in_query { self.any_line(line) } else { Ok(()) }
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
            self.tally.lines += 1;
            if plain && let Some((query, len)) = scan_numeric_line(bytes) {
                bytes = &bytes[len..];
                self.answer_numbers(query)?;
            } else {
                self.any_line(take_line(&mut bytes))?;
            }
        }
        Ok(())
    }

    /// As `record` of `plain`, for the line that long batches are made of. It writes the length where it is
    /// found, since passing a whole answer on takes a third as long again.
    #[inline(always)]
    fn answer_numbers(&mut self, query: PlainQuery) -> Outcome {
        if self.format != BatchFormat::Plain {
            let result = self.plain(query);
            return self.record(result);
        }
        let request = Request { board: query.board, ..Request::default() };
        let (notation, out) = (self.catalog.settings.notation, &mut self.answers);
        let on_wall = self.session.ask(
            self.catalog,
            &request,
            #[inline(always)]
            |level| {
                let answer = level
                    .answer(notation.place_ends([query.from, query.to], level.map().board())?)?;
                _ = write_length(out, answer.distance(), "-1");
                out.push(b'\n');
                Ok(answer.on_wall())
            },
        );
        on_wall.map(|on_wall| self.tally.count(on_wall)).or_else(|error| self.record(Err(error)))
    }

    /// Counts the current line's query, and puts its answer or its error in its place.
    fn record(&mut self, result: Result<Answer<Cost>>) -> Outcome {
        self.tally.count(result.as_ref().map_or([false; 2], Answer::on_wall));
        let answer = match result {
            Ok(answer) => answer,
            Err(error) => return self.reject(error),
        };
        if let (BatchFormat::Csv, Form::Sheet(sheet)) = (self.format, &self.form) {
            let distance = answer.distance().map_or("-1".into(), |length| length.to_string());
            sheet.write_row(&mut self.answers, &distance);
            return Ok(());
        }
        // Writing to memory cannot fail.
        _ = match self.format {
            BatchFormat::Json => json::write_answer(&mut self.answers, &answer),
            _ => write_length(&mut self.answers, answer.distance(), "-1"),
        };
        self.answers.push(b'\n');
        Ok(())
    }

    fn plain(&mut self, query: PlainQuery) -> Result<Answer<Cost>> {
        let request = Request { board: query.board, ..Request::default() };
        self.session.distance(self.catalog, &request, [query.from, query.to])
    }

    #[inline(never)]
    fn any_line(&mut self, line: &[u8]) -> Outcome {
        if line.contains(&0) {
            return self.give_up(Error::input("the input is binary: save it as text"));
        }
        let result = match &mut self.form {
            Form::Lines => self.free_line(line),
            Form::Sheet(sheet) => {
                if !sheet.rows.is_open() {
                    self.row_start = self.tally.lines;
                }
                match sheet.rows.push(line) {
                    Ok(true) => match sheet.fields(self.catalog) {
                        Ok(Some(fields)) => answer_fields(&mut self.session, self.catalog, &fields),
                        no_query => no_query.map(|_| None),
                    },
                    Ok(false) => Ok(None),
                    Err(error) => return self.give_up(error),
                }
            }
            Form::Scenarios(scenarios) => {
                answer_scenario(&mut self.session, self.catalog, scenarios, line)
            }
        };
        result.transpose().map_or(Ok(()), |result| self.record(result))
    }

    fn free_line(&mut self, line: &[u8]) -> Result<Option<Answer<Cost>>> {
        let text = String::from_utf8_lossy(line);
        let code = text.split('#').next().unwrap_or_default().trim();
        if code.starts_with('{') {
            let mut fields = Fields::default();
            json::read_query(&text, &mut fields)?;
            return answer_fields(&mut self.session, self.catalog, &fields);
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
            Line::Count(count) if self.tally.promised.is_none() && self.tally.queries == 0 => {
                self.tally.promised = Some(count)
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

    /// Reports the current line as bad. Only a fault that is not the line's own ends the batch.
    #[cold]
    fn reject(&mut self, error: Error) -> Outcome {
        if !is_bad_input(&error) {
            self.flush()?;
            return Err(error.into());
        }
        let error = advised(error).at(format_args!("line {}", self.tally.lines));
        self.tally.any_bad = true;
        match (self.format, &self.form) {
            (BatchFormat::Csv, Form::Sheet(sheet)) => sheet.write_row(&mut self.answers, "error"),
            (BatchFormat::Json, _) => self.answers.extend((json::error(&error) + "\n").bytes()),
            _ => self.answers.extend(b"error\n"),
        }
        // On a terminal, this keeps the message beside its line.
        self.flush()?;
        self.progress.suspend(|| notes::note(format_args!("error: {error}")));
        Ok(())
    }

    /// Rejects the line that could not be read, and all that follows it.
    pub fn unreadable_line(mut self, error: Error) -> Outcome {
        self.stop_holding()?;
        self.tally.lines += 1;
        self.give_up(error)
    }

    #[cold]
    fn give_up(&mut self, error: Error) -> Outcome {
        if let Form::Sheet(sheet) = &mut self.form {
            // A row that never ends is named by the line where it starts.
            if sheet.rows.is_open() {
                self.tally.lines = self.row_start;
            }
            sheet.rows.discard();
        }
        self.reject(Error::new(error.kind(), format!("{error}; the rest was not read")))?;
        self.progress.finish_and_clear();
        self.tally.note_walls();
        Err(Failure::BadLines)
    }

    pub fn flush(&mut self) -> Outcome {
        Destination::Stdout.write_all(&self.answers)?;
        self.answers.clear();
        Ok(())
    }

    pub fn finish(mut self) -> Outcome {
        self.stop_holding()?;
        if let Form::Sheet(sheet) = &self.form
            && let Err(error) = sheet.rows.finish()
        {
            return self.give_up(error);
        }
        self.progress.finish_and_clear();
        self.tally.note_walls();
        self.tally.note_wrong_count();
        if self.tally.any_bad { Err(Failure::BadLines) } else { Ok(()) }
    }
}

fn answer_fields(
    session: &mut Session,
    catalog: &Catalog,
    fields: &Fields,
) -> Result<Option<Answer<Cost>>> {
    session.distance(catalog, &fields.request(catalog)?, fields.ends()?).map(Some)
}

fn answer_scenario(
    session: &mut Session,
    catalog: &Catalog,
    scenarios: &mut Scenarios,
    line: &[u8],
) -> Result<Option<Answer<Cost>>> {
    let line = String::from_utf8_lossy(line);
    if line.trim().is_empty() || line.trim().starts_with('#') {
        return Ok(None);
    }
    let (name, ends) = scenarios.read(&line, catalog.fixed_map())?;
    let request = Request { map: Some(&name), ..Request::default() };
    session.ask(catalog, &request, |level| level.answer(ends)).map(Some)
}
