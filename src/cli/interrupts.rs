//! Puts off the signals that end this process until a search has told its bounds, or the solvers of
//! `test` have ended. Those are in groups of their own, which Ctrl-C does not reach.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::{consts, flag, low_level};

/// From now on a signal only sets `cancel`. The closure lets one that has come, or comes later, end the process.
pub(super) fn put_off(cancel: &Arc<AtomicBool>) -> io::Result<impl FnOnce()> {
    let (caught, at_once) = <(Arc<AtomicUsize>, Arc<AtomicBool>)>::default();
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut signals = consts::TERM_SIGNALS.to_vec();
    // Away from a terminal, the run may be under `nohup`.
    #[cfg(unix)]
    signals.extend(io::IsTerminal::is_terminal(&io::stderr()).then_some(consts::SIGHUP));
    for signal in signals {
        flag::register_conditional_default(signal, Arc::clone(&at_once))?;
        flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        flag::register(signal, Arc::clone(cancel))?;
    }
    Ok(move || {
        at_once.store(true, SeqCst);
        if let signal @ 1.. = caught.load(SeqCst) {
            _ = low_level::emulate_default_handler(signal as i32);
        }
    })
}
