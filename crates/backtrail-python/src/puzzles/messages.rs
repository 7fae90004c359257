//! The errors and warnings of readers, in Python's terms.

use backtrail_problems::Error;

const KEYWORDS: [(&str, &str); 8] = [
    ("--heading", "heading=True"),
    ("--no-heading", "heading=False"),
    ("--labels", "labels=True"),
    ("--no-labels", "labels=False"),
    ("--wall", "wall="),
    ("--open", "open="),
    ("--start-mark", "start_mark="),
    ("--goal-mark", "goal_mark="),
];

/// The message with keywords for the flags that it names.
pub fn with_keywords(message: String) -> String {
    KEYWORDS.iter().fold(message, |message, (flag, keyword)| message.replace(flag, keyword))
}

/// The same, with its place.
pub fn explained(error: &Error) -> String {
    let message = with_keywords(error.to_string());
    match (error.line(), error.column()) {
        (Some(line), Some(column)) => format!("line {line}, column {column}: {message}"),
        (Some(line), None) => format!("line {line}: {message}"),
        (None, _) => message,
    }
}
