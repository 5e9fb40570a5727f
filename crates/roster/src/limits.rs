//! The bounds on a roster.

/// Bytes in the file, and in all the cells that are used. A reader can stop one byte later.
pub const MAX_FILE_LEN: usize = 16 << 20;

/// Bytes in an xlsx file once it is unpacked.
pub const MAX_UNPACKED_LEN: usize = 64 << 20;

/// The number of the last row that may hold anything.
pub const MAX_ROWS: usize = 100_000;

/// The number of the last row that may be the header.
pub const MAX_HEADER_ROW: usize = 100;

/// Cells in a row.
pub const MAX_COLUMNS: usize = 16_384;

/// Bytes of UTF-8 in a cell that is used.
pub const MAX_CELL_LEN: usize = 4096;

/// Bytes of UTF-8 in an ID.
pub const MAX_ID_LEN: usize = 128;

/// Attributes of all the people together.
pub const MAX_TOTAL_ATTRIBUTES: usize = 1_000_000;
