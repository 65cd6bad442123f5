//! Turns a panic into a finding, so that a bug spoils one puzzle and not the whole run.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Code, Diagnostic, Place};

/// The result of `work`, or an `internal-error` at `place`. `subject` is a noun such as `file`.
pub(crate) fn surviving_panics<T>(
    place: &Place,
    subject: &str,
    work: impl FnOnce() -> T,
) -> Result<T, Box<Diagnostic>> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let reason = owned.or(panic.downcast_ref::<&str>().copied());
        let reason = reason.unwrap_or("no message");
        let message = format!("chesspuz crashed on this {subject}: {reason}");
        let help = format!("this is a bug in chesspuz; please report it with the {subject}");
        let error = Diagnostic::error(Code::InternalError, place.clone(), message);
        error.with_help(help).into()
    })
}

#[test]
fn a_panic_becomes_a_finding() {
    let place = super::Source::of("a", "").whole();
    let error = surviving_panics(&place, "puzzle", || panic!("engine {}", 7)).unwrap_err();
    assert_eq!(error.code, Code::InternalError);
    assert_eq!(error.message, "chesspuz crashed on this puzzle: engine 7");
}
