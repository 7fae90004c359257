//! Numbers and sizes, as users type them.

/// Reads a number, with a message that says what is wrong with it.
pub fn whole_number<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    let count: backtrail::Count = text.parse().map_err(|error| match text.starts_with('-') {
        true => "it cannot be negative".to_owned(),
        false => format!("{error}"),
    })?;
    count.to_u64().and_then(|number| number.try_into().ok()).ok_or("it is too large".to_owned())
}

/// Reads the rows and the columns of a board from `8` or `5x100`.
pub fn board_size(text: &str) -> Result<(usize, usize), String> {
    let side = |side: &str| {
        whole_number(side.trim()).map_err(|why| format!("{why}; give a size such as 8 or 5x100"))
    };
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok((side(rows)?, side(columns)?))
}
