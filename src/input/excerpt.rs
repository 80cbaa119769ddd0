//! Names and shows the case last read, for messages about it.

use super::Reader;
use crate::text::{abridge, count};

impl Reader<'_> {
    /// Makes the reader keep the start of each case, which [`Self::excerpt`] needs.
    pub fn with_excerpts(mut self) -> Self {
        self.head_room = 24;
        self
    }

    pub fn case_number(&self) -> u64 {
        self.cases.came
    }

    pub fn place_of_case(&self) -> String {
        let (file, line) = (self.scanner.name(), self.case_line);
        format!("{file}, line {line}, case {}", self.case_number())
    }

    /// "n = 83" or "3 piles: 2 1 1", cut to about a line.
    pub fn excerpt(&self) -> String {
        let mut shown = match self.format.row {
            Some(_) => format!("{}:", count(self.piles.came, "pile")),
            None => format!("{} =", self.format.value.name),
        };
        let mut kept = 0;
        while kept < self.head.len() && shown.len() < 60 {
            shown += &format!(" {}", abridge(&self.head[kept]));
            kept += 1;
        }
        if self.piles.came > kept as u64 {
            shown += " …";
        }
        shown
    }
}
