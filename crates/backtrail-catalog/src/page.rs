//! The page of a trace, with what its reader needs to know about the answer.

use backtrail::Watch;
use backtrail_problems::Error;
use backtrail_view::{Page, Trace};

use crate::{Entry, Method, Question};

/// The entry's [page](Entry::page). It gives the reason where there can be no solution, and says if
/// the answer to `question` is found in another way.
pub fn page(
    entry: &impl Entry,
    trace: Trace,
    question: Question,
    watch: &Watch<'_>,
) -> Result<Page, Error> {
    let note = match (entry.obstacle(), question) {
        (Some(why), _) => Some(format!("There is no solution, and that takes no search: {why}.")),
        (_, Question::Sample { .. }) => Some(SAMPLE.into()),
        (_, Question::Count | Question::CountByLength) => Some(COUNT.into()),
        // An entry with a direct method says itself what that is.
        (_, Question::Any) if !matches!(entry.method(question, None), Method::Direct(_)) => {
            Some(ANY.into())
        }
        _ => None,
    };
    entry.page(&note.into_iter().fold(trace, Trace::note), question, watch)
}

const SAMPLE: &str = "The answer is a random draw from all the solutions. This page shows the \
    search that lists them in order.";

const COUNT: &str =
    "This page meets the solutions one by one. The count itself may come from a faster method.";

const ANY: &str =
    "The answer is whichever solution was found soonest, so it may not be this page's.";

#[cfg(test)]
mod tests {
    use backtrail_problems::queens::{Board, Order};

    use super::*;
    use crate::entries;

    fn queens(size: usize, trace: Trace) -> Page {
        let entry = entries::Queens::new(Board::new(size).unwrap(), false, Order::Rows).unwrap();
        page(&entry, trace, Question::All, &Watch::never()).unwrap()
    }

    #[test]
    fn a_plain_search_makes_every_choice_and_has_the_same_solutions() {
        let [pruned, plain] = [Trace::new(""), Trace::new("").plain()].map(|it| queens(4, it));
        assert_eq!((pruned.nodes, pruned.solutions, pruned.is_plain), (17, 2, false));
        assert_eq!(
            (plain.nodes, plain.solutions, plain.is_plain),
            (1 + 4 + 16 + 64 + 256, 2, true)
        );
    }

    #[test]
    fn measuring_counts_the_nodes_past_the_cut() {
        let measured = |nodes| {
            let page = queens(8, Trace::new("").nodes(10).measure(nodes));
            assert!(page.is_cut && page.recorded == 10);
            (page.nodes, page.is_whole)
        };
        assert_eq!([measured(5000), measured(500)], [(2057, true), (500, false)]);
    }
}
