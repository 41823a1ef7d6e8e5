use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, Once};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that is over sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
/// The same for a clock, which says less.
const CLOCK_PATIENCE: Duration = Duration::from_secs(1);

static TERMINAL: Mutex<Terminal> = Mutex::new(Terminal { bars: 0, work: None, clock: None });

/// What has a claim on the terminal's last line. A bar comes before a clock.
struct Terminal {
    bars: usize,
    work: Option<(&'static str, Instant)>,
    clock: Option<ProgressBar>,
}

impl Terminal {
    fn lock() -> MutexGuard<'static, Self> {
        TERMINAL.lock().expect("no lesson code runs while the terminal is held")
    }

    fn tick(&mut self) {
        let (0, Some((task, start))) = (self.bars, self.work) else { return };
        if start.elapsed() > CLOCK_PATIENCE {
            let new = || ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
            self.clock
                .get_or_insert_with(new)
                .set_message(format!("{task}: {} s so far", start.elapsed().as_secs()));
        }
    }
}

/// A progress bar on the terminal. Any thread may advance it, and dropping it removes it.
pub struct Progress {
    bar: ProgressBar,
    done: AtomicU64,
    /// The bar has a lock, so only every so many steps go to it, and threads seldom wait.
    stride: u64,
}

impl Progress {
    pub(crate) fn new(task: &'static str, steps: u64) -> Self {
        let mut terminal = Terminal::lock();
        (terminal.bars, terminal.clock) = (terminal.bars + 1, None);
        let style = ProgressStyle::with_template("{msg} {bar:32} {percent}%, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style.expect("a valid template")).with_message(task);
        let bar = bar.with_finish(ProgressFinish::AndClear);
        Self { bar, done: AtomicU64::new(0), stride: steps / 200 + 1 }
    }

    pub(crate) fn hidden() -> Self {
        Self { bar: ProgressBar::hidden(), done: AtomicU64::new(0), stride: u64::MAX }
    }

    /// Shows a clock while `work` takes long. A lesson's own loop counts no steps for us, and its
    /// author still needs to see that it runs.
    pub(crate) fn clocked<T>(task: &'static str, work: impl FnOnce() -> T) -> T {
        static TICKING: Once = Once::new();
        TICKING.call_once(|| {
            if std::io::stderr().is_terminal() {
                std::thread::spawn(|| {
                    loop {
                        std::thread::sleep(PATIENCE);
                        Terminal::lock().tick();
                    }
                });
            }
        });
        Terminal::lock().work = Some((task, Instant::now()));
        let result = work();
        let mut terminal = Terminal::lock();
        (terminal.work, terminal.clock) = (None, None);
        result
    }

    /// One more step is done.
    pub fn advance(&self) {
        let Self { bar, done, stride } = self;
        if !(done.fetch_add(1, Relaxed) + 1).is_multiple_of(*stride) {
            return;
        }
        if bar.is_hidden() && bar.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(*stride);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        Terminal::lock().bars -= usize::from(self.bar.length().is_some());
    }
}
