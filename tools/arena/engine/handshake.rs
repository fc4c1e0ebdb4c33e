//! Greets an engine, and sets its options.

use crate::{Rules, SwapRule};
use anyhow::{Context, anyhow};

use super::offer::{LONGEST_NAME, Offer};
use super::{Engine, EngineError, quote};
use crate::arena::config::Protocol;
use crate::arena::process::OutputLine;

/// Options past this many are ignored, so that a flood of them takes no memory.
const MOST_OPTIONS: usize = 1000;

/// What an engine says about itself.
#[derive(Default)]
pub struct Identity {
    pub name: Option<String>,
    options: Vec<Offer>,
}

impl Identity {
    /// The options that tell this engine `rules`.
    fn rule_settings(&self, rules: Rules) -> Vec<(&'static str, String)> {
        let (width, height) = (rules.width(), rules.height());
        let mut settings = if self.offers_width_and_height() {
            vec![("Width", width.to_string()), ("Height", height.to_string())]
        } else {
            vec![("Size", format!("{width}x{height}"))]
        };
        // The size comes first, since a line must fit on the board.
        settings.push(("Connect", rules.line_length().to_string()));
        settings.push(("Diagonals", rules.diagonals().to_string()));
        settings.retain(|(name, _)| self.offer(name).is_some());
        settings
    }

    /// Whether the engine has options for all that sets `rules` apart from the standard game.
    pub fn can_be_told(&self, rules: Rules) -> bool {
        let size = (rules.width(), rules.height())
            == (Rules::STANDARD.width(), Rules::STANDARD.height())
            || self.offers_width_and_height()
            || self.offer("Size").is_some();
        size && self.can_be_told_length(rules)
            && (rules.diagonals() || self.offer("Diagonals").is_some())
    }

    fn can_be_told_length(&self, rules: Rules) -> bool {
        rules.line_length() == Rules::STANDARD.line_length() || self.offer("Connect").is_some()
    }

    fn offers_width_and_height(&self) -> bool {
        self.offer("Width").is_some() && self.offer("Height").is_some()
    }

    fn offer(&self, name: &str) -> Option<&Offer> {
        self.options.iter().find(|offer| offer.is_named(name))
    }

    /// Takes what one line of the handshake says.
    pub fn read(&mut self, line: &OutputLine) {
        if let Some(name) = line.after("id name") {
            self.name = Some(name.chars().take(LONGEST_NAME).collect());
        } else if self.options.len() < MOST_OPTIONS {
            self.options.extend(line.after("option name").and_then(Offer::parse));
        }
    }

    /// The command that sets an option, if one is needed. A misspelt name would silently spoil a
    /// test, so it is an error.
    pub fn setoption(&self, name: &str, value: &str) -> anyhow::Result<Option<String>> {
        let offer = self.offer(name);
        offer.with_context(|| format!("the engine has no option {name:?}"))?.setoption(value)
    }

    /// The `options` whose value is not among the advertised choices. A string may name a file
    /// that adds choices, so the options after one are trusted.
    pub fn unlisted_choices<'a>(
        &'a self,
        options: &'a [(String, String)],
    ) -> impl Iterator<Item = &'a (String, String)> {
        let offers = options.iter().filter_map(|option| Some((self.offer(&option.0)?, option)));
        offers
            .take_while(|(offer, _)| !offer.takes_text())
            .filter_map(|(offer, option)| offer.lacks_choice(&option.1).then_some(option))
    }

    /// The value of the option `Seed` that stands for `seed`, if there is such an option.
    pub fn seed_value(&self, seed: u32) -> Option<i128> {
        self.offer("Seed")?.fit(seed)
    }
}

impl Engine<'_> {
    pub(super) fn greet(&mut self) -> Result<(), EngineError> {
        let protocol = self.dialect.protocol;
        let mut identity = Identity::default();
        for line in &self.config.initstr {
            self.send(line)?;
        }
        self.send(protocol.to_string())?;
        self.expect(&format!("{protocol}ok"), |line| identity.read(line))?;
        self.identity = identity;
        Ok(())
    }

    pub(super) fn configure(&mut self, rules: Rules, swap: SwapRule) -> Result<(), EngineError> {
        // An engine that plays for lines of four makes legal moves, so no game would show it up.
        if !self.identity.can_be_told_length(rules) && !self.config.names_variant() {
            return Err(anyhow!("it has no option Connect, so it cannot be told {rules}").into());
        }
        let mut settings = self.identity.rule_settings(rules);
        self.dialect.knows_swap = !swap.is_none() && self.identity.offer("Swap").is_some();
        settings.extend(self.dialect.knows_swap.then(|| ("Swap", swap.to_string())));
        // `Size` would also undo a `Width` and a `Height`.
        let mut reserved = settings.iter().map(|&(name, _)| name).chain(["Size"]);
        if let Some(name) = reserved.find(|name| self.config.sets_option(name)) {
            let advice = if name == "Swap" {
                "use --swap"
            } else {
                "use --size, --connect and --no-diagonals"
            };
            return Err(anyhow!("the arena sets {name} itself: {advice}").into());
        }
        for (name, value) in settings {
            self.set_option(name, &value)?;
        }
        for (name, value) in &self.config.options {
            self.set_option(name, value)?;
        }
        let mut refusal = None;
        self.synchronize(|line| {
            refusal = refusal.take().or_else(|| line.after("info string error:").map(quote));
        })?;
        refusal.map_or(Ok(()), |text| Err(anyhow!("the engine refused an option: {text}").into()))
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        self.identity.setoption(name, value)?.map_or(Ok(()), |command| self.send(command))
    }

    /// Clears the engine's memory of earlier games, and seeds it unless the user has.
    pub fn new_game(&mut self, seed: u32) -> Result<(), EngineError> {
        self.overage = self.config.limits.overage.unwrap_or_default().0;
        self.has_moved = false;
        match self.dialect.protocol {
            Protocol::Kaggle => return self.load_agent(seed),
            Protocol::Codingame => return Ok(()),
            Protocol::Uci | Protocol::Ugi => {}
        }
        if let Some(value) =
            self.identity.seed_value(seed).filter(|_| !self.config.sets_option("Seed"))
        {
            self.set_option("Seed", &value.to_string())?;
        }
        self.send(format!("{}newgame", self.dialect.protocol))?;
        self.synchronize(|_| ())
    }
}
