//! What `run` and `resume` share: plays the missing games, records them and shows the results.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::commentary::Commentary;
use super::logging::LogArgs;
use super::{Status, console};
use crate::arena::config::{Fixture, Format, Shard};
use crate::arena::engine::Environment;
use crate::arena::journal::{Header, MOST_CONCURRENCY, Writer};
use crate::arena::report::Summary;
use crate::arena::stats::Conclusion;
use crate::arena::tournament::{Event, Generator, Tally, play_games};

/// Making more than this many takes seconds.
const OPENINGS_WORTH_A_NOTE: usize = 300;

/// The flags that change what is shown of a run, and none of its games.
#[derive(clap::Args)]
pub struct OutputArgs {
    /// Print the standings and the LLR on stderr every N games; 0 for never
    #[arg(long, value_name = "N", default_value_t = 0)]
    rating_interval: u64,
    #[command(flatten)]
    pub logging: LogArgs,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

pub fn parse_concurrency(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.parse::<NonZeroUsize>().ok().filter(|count| count.get() <= MOST_CONCURRENCY);
    count.ok_or_else(|| format!("give 1 to {MOST_CONCURRENCY} games"))
}

pub struct Director<'a> {
    pub header: &'a Header,
    pub env: &'a Environment,
    pub tally: Tally<'a>,
    pub writer: Option<Writer>,
}

impl<'a> Director<'a> {
    pub fn play(
        mut self,
        concurrency: NonZeroUsize,
        output: &OutputArgs,
    ) -> anyhow::Result<Status> {
        if !self.is_over() {
            self.play_missing_games(concurrency, output)?;
        }
        let status = if self.is_over() { Status::Success } else { Status::Interrupted };
        let resumable = self.writer.take().map(Writer::finish).transpose()?.is_some();
        if status == Status::Interrupted {
            console::note(if resumable {
                "interrupted: `arena resume` continues the journal"
            } else {
                "interrupted"
            });
        }
        let summary = Summary::new(&self.tally, self.scheduled_games());
        console::print_summary(&summary, output.json).map(|()| status)
    }

    pub fn is_over(&self) -> bool {
        self.tally.games() == self.scheduled_games() || self.is_decided()
    }

    /// A shard sees only part of the evidence, so it never ends a test.
    pub fn is_decided(&self) -> bool {
        let test = self.header.tournament.sprt.filter(|_| self.header.shard == Shard::WHOLE);
        test.is_some_and(|test| {
            test.conclusion(self.tally.scoreboard.lead_matchup().pairs) != Conclusion::Inconclusive
        })
    }

    fn scheduled_games(&self) -> u64 {
        self.header.tournament.game_count(self.header.shard)
    }

    /// A generator that has got as far as the `next` game, and past all earlier ones.
    fn caught_up_generator(&self, next: Option<&Fixture>) -> anyhow::Result<Generator<'a>> {
        let tournament = &self.header.tournament;
        let mut generator = Generator::new(tournament, &self.env.halt);
        let rounds = self.tally.later_openings.keys().copied().chain(next.map(|game| game.round));
        if let Some(round) = rounds.max().filter(|&round| tournament.opening(round).is_none()) {
            let count = Generator::count_for(round);
            let bar = console::progress_bar("openings", 0, count as u64);
            if bar.is_hidden() && count > OPENINGS_WORTH_A_NOTE {
                console::note(format_args!("making the openings up to round {round}"));
            }
            generator.fill(count, || bar.inc(1))?;
        }
        Ok(generator)
    }

    fn play_missing_games(
        &mut self,
        concurrency: NonZeroUsize,
        output: &OutputArgs,
    ) -> anyhow::Result<()> {
        let Header { tournament, shard, .. } = self.header;
        let mut commentary = None;
        if tournament.format != Format::Ladder {
            let played = self.tally.played();
            let missing = tournament.fixtures(*shard).filter(|it| !played.contains(it));
            return self.play_fixtures(missing, concurrency, output, &mut commentary);
        }
        while !self.is_over() && !self.env.halt.is_stopped() {
            let stage = self.tally.next_stage().into_iter();
            self.play_fixtures(stage, concurrency, output, &mut commentary)?;
        }
        Ok(())
    }

    /// The `commentary` starts with the first games, once their openings are made.
    fn play_fixtures(
        &mut self,
        missing: impl Iterator<Item = Fixture> + Send,
        concurrency: NonZeroUsize,
        output: &OutputArgs,
        commentary: &mut Option<Commentary>,
    ) -> anyhow::Result<()> {
        let (tournament, mut missing) = (&self.header.tournament, missing.peekable());
        let mut generator = self.caught_up_generator(missing.peek())?;
        let begun = self.tally.later_openings.clone();
        let missing = missing.map(|fixture| match begun.get(&fixture.round) {
            // Another version of the arena may have begun the round, with another opening.
            Some(opening) => Ok((fixture, opening.clone())),
            None => Ok((fixture, generator.opening(fixture.round)?.to_owned())),
        });
        let commentary = commentary.get_or_insert_with(|| {
            Commentary::start(&self.tally, self.scheduled_games(), output.rating_interval)
        });
        play_games(tournament, self.env, missing, concurrency, |event| {
            match event {
                Event::Finished(game) => {
                    self.tally.add(&game)?;
                    self.writer.iter_mut().try_for_each(|writer| writer.append(&game))?;
                    commentary.finished(&game, &self.tally);
                }
                Event::Restarted(fixture) => commentary.restarted(fixture, &self.tally),
            }
            self.env.check_logs()?;
            Ok(if self.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        self.env.check_logs()
    }
}
