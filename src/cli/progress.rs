//! The bar that counts work done, and its estimate of the time left.

use std::fmt::Write;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

/// A bar that counts on from `done`, and is cleared at its end. `template` may say `{time_left}`.
pub fn bar(template: &str, done: u64, total: Option<u64>) -> ProgressBar {
    let bar = total
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style(template, done))
        .with_position(done)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(REDRAW_INTERVAL);
    }
    bar
}

fn style(template: &str, first_count: u64) -> ProgressStyle {
    let write_time_left = move |state: &ProgressState, text: &mut dyn Write| {
        let done = state.pos().saturating_sub(first_count);
        let to_do = state.len().unwrap_or_default().saturating_sub(state.pos());
        let _ = match time_left(state.elapsed(), done, to_do) {
            Some(time) => write!(text, "about {:#} left", HumanDuration(time)),
            None => write!(text, "no estimate yet"),
        };
    };
    ProgressStyle::with_template(template)
        .expect("the templates are valid")
        .with_key("time_left", write_time_left)
}

/// Goes by the pace of the whole run. indicatif's own estimate goes by the last few seconds, so one
/// hard position among easy ones makes it say years.
fn time_left(elapsed: Duration, done: u64, to_do: u64) -> Option<Duration> {
    Duration::try_from_secs_f64(elapsed.as_secs_f64() * to_do as f64 / done as f64).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_pace_of_the_whole_run() {
        let minutes = Duration::from_mins;
        assert_eq!(time_left(minutes(40), 800, 200), Some(minutes(10)));
        assert_eq!(time_left(minutes(48), 800, 200), Some(minutes(12)));
        assert_eq!(time_left(minutes(48), 1000, 0), Some(Duration::ZERO));
    }

    #[test]
    fn there_is_no_estimate_before_anything_is_done() {
        assert_eq!(time_left(Duration::ZERO, 0, 10), None);
        assert_eq!(time_left(Duration::from_secs(5), 0, 10), None);
    }
}
