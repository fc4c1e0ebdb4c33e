//! The null-window search, on one thread of possibly several.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::child::{Answer, Child, Node, across};
use super::expand::{Children, Expander, weigh};
use super::guide::Guide;
use super::lookup;
use super::question::Question;
use super::queue::Queue;
use super::team::{Interrupt, Teammate};
use crate::board::{Bits, Geometry, Rules, Score};
use crate::book::Book;
use crate::cpu::{Cpu, Lanes};

/// The nodes between two looks at the outside world: about 50 microseconds.
pub const POLL_NODES: u64 = 256;

/// How the work at a node ends early: with a move that reaches the target, or an interrupt.
type Flow<B, T = ()> = ControlFlow<Result<Answer<B>, Interrupt>, T>;

pub struct Search<'a, G, L: Lanes> {
    pub expander: Expander<'a, G, L>,
    pub book: Option<&'a Book>,
    pub guide: Guide<'a>,
    /// Present when other threads work on the same question.
    pub teammate: Option<Teammate<'a>>,
    /// Called with `nodes` now and then, to let the search be stopped.
    pub poll: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    pub nodes: u64,
}

impl<'a, G: Geometry, L: Lanes> Search<'a, G, L> {
    /// Answers `question` about `node`. Nothing unproven is stored, even on an interrupt.
    pub fn answer(
        &mut self,
        node: &Node<G::Bits>,
        question: Question,
    ) -> Result<Answer<G::Bits>, Interrupt> {
        self.expander.cpu.enable(
            #[inline(always)]
            || {
                self.count_node()?;
                let mut children = Children::new();
                match self.refute_all(node, question, &mut children) {
                    ControlFlow::Break(ending) => ending,
                    ControlFlow::Continue(()) => {
                        Ok(Answer { score: children.best_refuted, cell: G::Bits::EMPTY })
                    }
                }
            },
        )
    }

    /// Tries the cheapest evidence on every child before the next: static rules, the book, the
    /// table, search.
    #[inline(always)]
    fn refute_all(
        &mut self,
        node: &Node<G::Bits>,
        question: Question,
        children: &mut Children<'a, G::Bits>,
    ) -> Flow<G::Bits> {
        self.expander.expand(node, question, children).map_break(Ok)?;
        if let Some(book) = self.book.filter(|book| node.board.ply() + 1 < book.plies()) {
            lookup::settle_children(book, self.expander.geometry.grid(), node, &mut children.open);
        }

        let mut queue = Queue::new();
        for (index, child) in children.open.iter_mut().enumerate() {
            child.probe();
            let is_open = weigh_child(question, child, &mut children.best_refuted)?;
            queue.add_if(is_open, index, child.rank);
        }

        if Guide::is_wanted(self.expander.geometry.grid().rules, question, node.board.ply()) {
            self.guide.reorder(self.expander.cpu, question, node.board, &children.open, &mut queue);
        }

        if self.teammate.is_some() && Teammate::shares(question, node.board.ply()) {
            return self.share_out(question, children, queue.collect());
        }
        for index in queue {
            let child = &mut children.open[index];
            if let Err(interrupt) = self.settle(child, question) {
                return ControlFlow::Break(Err(interrupt));
            }
            weigh_child(question, child, &mut children.best_refuted)?;
        }
        ControlFlow::Continue(())
    }

    /// Searches `child` until its bounds answer `question`, and stores them.
    #[inline(always)]
    fn settle(&mut self, child: &mut Child<G::Bits>, question: Question) -> Result<(), Interrupt> {
        let nodes_before = self.nodes;
        let own_question = if child.keeps_turn { question } else { question.for_opponent() };
        let score = self.answer(&child.node, own_question)?.score;
        let bounds = own_question.narrowed(across(child.bounds, child.keeps_turn), score);
        child.bounds = across(bounds, child.keeps_turn);
        child.store(self.nodes - nodes_before);
        Ok(())
    }

    /// Searches the children in the same order as one thread would, but once the first has failed,
    /// leaves for last any that another thread is in. This is Jean-Christophe Weill's ABDADA.
    fn share_out(
        &mut self,
        question: Question,
        children: &mut Children<'a, G::Bits>,
        mut queue: VecDeque<usize>,
    ) -> Flow<G::Bits> {
        let mut may_wait = [true; Rules::MAX_SIDE];
        if let Some(&eldest) = queue.front() {
            may_wait[eldest] = false;
        }
        while let Some(index) = queue.pop_front() {
            let child = &mut children.open[index];
            child.probe();
            if !weigh_child(question, child, &mut children.best_refuted)? {
                continue;
            }
            if std::mem::take(&mut may_wait[index])
                && self.with_teammate(|mate| mate.is_taken(child))
            {
                queue.push_back(index);
                continue;
            }
            let depth = self.with_teammate(|mate| mate.enter(child, question));
            let settled = self.settle(child, question);
            self.with_teammate(Teammate::leave);
            match settled {
                Ok(()) => drop(weigh_child(question, child, &mut children.best_refuted)?),
                Err(Interrupt::Overtaken { depth: at }) if at == depth => queue.push_front(index),
                Err(interrupt) => return ControlFlow::Break(Err(interrupt)),
            }
        }
        ControlFlow::Continue(())
    }

    fn with_teammate<T: Default>(&mut self, work: impl FnOnce(&mut Teammate<'a>) -> T) -> T {
        self.teammate.as_mut().map(work).unwrap_or_default()
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Interrupt> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_NODES) { self.look_outside() } else { Ok(()) }
    }

    #[cold]
    fn look_outside(&mut self) -> Result<(), Interrupt> {
        if (self.poll)(self.nodes).is_break() {
            return Err(Interrupt::Stopped);
        }
        self.teammate.as_ref().map_or(Ok(()), Teammate::check_path)
    }
}

#[inline(always)]
fn weigh_child<B: Bits>(
    question: Question,
    child: &Child<B>,
    best_refuted: &mut Score,
) -> Flow<B, bool> {
    weigh(question, child.cell, child.bounds, best_refuted).map_break(Ok)
}
