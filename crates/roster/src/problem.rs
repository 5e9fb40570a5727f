//! What is wrong, and where.

use std::fmt;

use abe_policy::scheme::escape;

/// One fault or doubt. It prints as one line, which is safe to write to a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    row: Option<usize>,
    column: Option<Column>,
    message: String,
    setting: Option<Setting>,
}

/// The setting of a [`Reader`](crate::Reader) that would settle a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// [`Reader::encoding`](crate::Reader::encoding).
    Encoding,
    /// [`Reader::sheet`](crate::Reader::sheet).
    Sheet,
    /// [`Reader::date_order`](crate::Reader::date_order).
    DateOrder,
    /// [`Reader::list_separators`](crate::Reader::list_separators).
    ListSeparators,
}

/// A column's place, counted from 0, and its heading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Column {
    pub index: usize,
    pub heading: String,
}

impl Problem {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            row: None,
            column: None,
            message: message.into(),
            setting: None,
        }
    }

    pub(crate) fn in_row(mut self, row: usize) -> Self {
        self.row = Some(row);
        self
    }

    pub(crate) fn at(mut self, row: usize, column: &Column) -> Self {
        self.column = Some(column.clone());
        self.in_row(row)
    }

    pub(crate) fn settled_by(mut self, setting: Setting) -> Self {
        self.setting = Some(setting);
        self
    }

    /// The row, counted from 1 as a spreadsheet does.
    pub fn row(&self) -> Option<usize> {
        self.row
    }

    /// The column's heading, as the file has it.
    pub fn column(&self) -> Option<&str> {
        self.column.as_ref().map(|it| it.heading.as_str())
    }

    /// The setting that would settle it with no change to the file.
    pub fn setting(&self) -> Option<Setting> {
        self.setting
    }
}

impl From<abe_policy::Error> for Problem {
    fn from(error: abe_policy::Error) -> Self {
        Self::new(error.to_string())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.row, &self.column) {
            (Some(row), Some(Column { index, heading })) => {
                let (letters, heading) = (letters(*index), escape(heading, 60));
                write!(f, "row {row}, column {letters} ({heading}): ")?;
            }
            (Some(row), None) => write!(f, "row {row}: ")?,
            (None, _) => {}
        }
        f.write_str(&escape(&self.message, usize::MAX))
    }
}

/// A column as a spreadsheet names it: A to Z, AA, AB and so on.
pub(crate) fn letters(index: usize) -> String {
    let mut name = (index / 26).checked_sub(1).map(letters).unwrap_or_default();
    name.push(char::from(b'A' + (index % 26) as u8));
    name
}

/// One problem or more, in the order of their rows. It prints one on each line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Vec<Problem>);

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Problem::new(message).into()
    }

    /// Fails if there are any problems.
    pub(crate) fn unless_empty(mut problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() {
            return Ok(());
        }
        problems.sort_by_key(|it| (it.row, it.column.as_ref().map(|it| it.index)));
        Err(Self(problems))
    }

    /// The problems.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = Vec::from_iter(self.0.iter().map(Problem::to_string));
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}
