//! The shape of a run: its chapters, its SWAPMOVEs, and the words worth showing in each part.

use super::naming::Naming;
use super::picture::Word;
use crate::{ChapterInfo, SwapInfo};
use slicescope_analysis::provenance::{Stage, Survey, Swap, Timeline};
use slicescope_firmware::Chapter;
use slicescope_isa::{Family, RegSet};
use slicescope_machine::{Fault, Program};
use std::collections::BTreeSet;

/// Bounds the picture of a routine with a large frame.
const MAX_STACK_ROWS: usize = 64;

pub(super) struct Outline {
    survey: Survey,
    /// In the order of the survey's marks.
    marked: Vec<&'static Chapter>,
}

impl Outline {
    pub fn new(
        timeline: &mut Timeline,
        program: &Program,
        chapters: &'static [Chapter],
    ) -> Result<Outline, Fault> {
        let address = |chapter: &'static Chapter| {
            Some((chapter, program.image().symbol(chapter.label)?.address))
        };
        let (marked, marks): (Vec<_>, Vec<_>) = chapters.iter().filter_map(address).unzip();
        Ok(Outline { survey: Survey::new(timeline, program, &marks)?, marked })
    }

    fn chapter_of(&self, stage: &Stage) -> Option<&'static Chapter> {
        stage.mark.map(|mark| self.marked[mark])
    }

    fn staged_chapters(&self) -> impl Iterator<Item = (&Stage, &'static Chapter)> {
        self.survey.stages.iter().filter_map(|stage| Some((stage, self.chapter_of(stage)?)))
    }

    /// The stage that step number `step` belongs to.
    fn stage_of(&self, step: u64) -> Option<&Stage> {
        self.survey.stages.iter().rfind(|stage| stage.first_step <= step)
    }

    fn part_of(&self, step: u64) -> Option<&'static str> {
        Some(self.chapter_of(self.stage_of(step)?)?.part)
    }

    pub fn chapters(&self) -> Vec<ChapterInfo> {
        let describe = |(stage, chapter): (&Stage, &Chapter)| ChapterInfo {
            part: chapter.part.into(),
            title: chapter.title.into(),
            text: chapter.text.into(),
            first_step: stage.first_step,
            cycles: stage.cycles,
        };
        self.staged_chapters().map(describe).collect()
    }

    pub fn chapter_at(&self, steps_done: u64) -> Option<usize> {
        let begun = self.staged_chapters().filter(|(stage, _)| stage.first_step <= steps_done);
        begun.count().checked_sub(1)
    }

    pub fn swaps(&self, family: Family) -> Vec<SwapInfo> {
        let part = |swap: &Swap| self.part_of(swap.steps.start);
        let parts = self.survey.swaps.chunk_by(|a, b| part(a) == part(b));
        let numbered =
            parts.flat_map(|swaps| swaps.iter().zip(1..).map(|(s, n)| (s, n, swaps.len())));
        let describe = |(swap, number, of): (&Swap, u32, usize)| SwapInfo {
            number,
            of: of as u32,
            first_step: swap.steps.start,
            end_step: swap.steps.end,
            a: family.register_names()[swap.a.index()].into(),
            b: family.register_names()[swap.b.index()].into(),
            mask: swap.mask,
            shift: swap.shift,
        };
        numbered.map(describe).collect()
    }

    /// The SWAPMOVE under way or just done; or else the next one, if it is in this chapter.
    pub fn swap_at(&self, steps_done: u64) -> Option<(usize, &Swap)> {
        let mut swaps = self.survey.swaps.iter().enumerate();
        let (index, swap) = swaps.find(|(_, swap)| swap.steps.end >= steps_done)?;
        let chapter = self.chapter_at(steps_done);
        let near = chapter.is_some() && chapter == self.chapter_at(swap.steps.start);
        (swap.steps.start <= steps_done || near).then_some((index, swap))
    }

    /// Blocks, registers, then the stack: wherever the part of the last step done keeps bits.
    /// A part's final picture thus has the rows of the steps that made it.
    pub fn words_at(&self, steps_done: u64, naming: &Naming) -> Vec<Word> {
        let part = self.part_of(steps_done.saturating_sub(1));
        let (mut registers, mut addresses) = (RegSet::EMPTY, BTreeSet::new());
        for stage in &self.survey.stages {
            if self.chapter_of(stage).map(|chapter| chapter.part) == part {
                registers = registers | stage.registers;
                addresses.extend(stage.words.iter().filter(|&&address| !naming.is_key(address)));
            }
        }
        let (blocks, stack): (Vec<u32>, Vec<u32>) =
            addresses.into_iter().partition(|&address| naming.is_block(address));
        (blocks.into_iter().map(Word::Memory))
            .chain(registers.iter().map(Word::Register))
            .chain(stack.into_iter().take(MAX_STACK_ROWS).map(Word::Memory))
            .collect()
    }
}
