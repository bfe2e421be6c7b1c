//! Which of the cases are run.

use std::path::Path;
use std::str::FromStr;

use wirework_graph::{Code, Diagnostic};
use wirework_harness::Case;

use crate::cli::shared;

#[derive(clap::Args)]
#[group(id = "selection")]
#[command(next_help_heading = "Choosing cases")]
pub struct Arguments {
    /// Run only the cases whose file or name contains this. If it is repeated, any will do.
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Leave out the cases whose file or name contains this. It can be repeated.
    #[arg(long, value_name = "TEXT")]
    skip: Vec<String>,
    /// Have those match a case's whole name, or its whole `file: name`.
    #[arg(long)]
    exact: bool,
    /// Run only part I of N equal parts, from 1, so that N machines can share the cases.
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// List the cases, and run none.
    #[arg(long)]
    pub list: bool,
}

#[derive(Clone, Copy)]
struct Shard {
    /// From 0.
    index: usize,
    count: usize,
}

impl Arguments {
    /// A mistyped path or filter must not pass for success, so it fails if there is no case. A shard may have none.
    pub fn select(&self, mut cases: Vec<Case>, path: &Path) -> Result<Vec<Case>, Diagnostic> {
        let none = |cause: &str| Err(shared::problem(Code::Test, path, cause));
        if cases.is_empty() {
            return none("no `*.test.ron` file here has a case");
        }
        if let Some(filter) = self.filter.iter().find(|filter| !cases.iter().any(|case| self.matches(case, filter))) {
            return none(&format!(
                "no test case's file or name {} `{filter}`",
                if self.exact { "is" } else { "contains" }
            ));
        }
        let is_any = |case: &Case, texts: &[String]| texts.iter().any(|text| self.matches(case, text));
        cases.retain(|case| (self.filter.is_empty() || is_any(case, &self.filter)) && !is_any(case, &self.skip));
        if cases.is_empty() {
            return none("every test case is skipped");
        }
        // They are dealt in turn, since the slow cases are often neighbours.
        let Shard { index, count } = self.shard.unwrap_or(Shard { index: 0, count: 1 });
        Ok(cases.into_iter().skip(index).step_by(count).collect())
    }

    fn matches(&self, case: &Case, text: &str) -> bool {
        match self.exact {
            true => case.name == *text || case.title() == text,
            false => case.title().contains(text) || case.file.ends_with(text) && text.ends_with(".ron"),
        }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(index, count)| (index.parse::<usize>(), count.parse())) {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => Ok(Self { index: index - 1, count }),
            _ => Err("write I/N with I from 1 to N, such as 1/4"),
        }
    }
}
