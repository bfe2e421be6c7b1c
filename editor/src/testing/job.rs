//! Plays cases on another thread, with a copy of the project, so that the editor goes on.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    thread,
};

use egui::Context;
use wirework_game::Project;
use wirework_graph::Diagnostic;
use wirework_harness::{Case, Recorded, Runner, Settings, Stopper, Tape, Verdict, coverage::Coverage, debug::Launch};
use wirework_vm::Library;
use wirework_world::World;

use super::CaseKey;

/// It stops when it is dropped.
pub struct Job {
    /// The revision of the project that it works on.
    pub revision: u64,
    pub runs_cases: bool,
    news: Receiver<News>,
    stopper: Stopper,
}

pub enum Work {
    Run(Vec<Case>, Settings),
    /// Plays a case for the debugger.
    Debug(Case),
    /// Makes this case of so many ticks of a tape, which should end in a state with this hash.
    Record(CaseKey, Tape, (u64, Option<u64>)),
}

pub enum News {
    Ran(Case, Verdict),
    /// By so many cases.
    Covered(Coverage, usize),
    Launch(Launch),
    Recorded(CaseKey, Recorded),
    Refused(Vec<Diagnostic>),
}

impl Job {
    pub fn start(
        ctx: &Context,
        project: &crate::project::Project,
        library: Arc<Library<World>>,
        work: Work,
    ) -> std::io::Result<Self> {
        let (source, documents) = (project.source().clone(), project.documents().clone());
        let ((sender, news), stopper) = (mpsc::channel(), Stopper::default());
        let runs_cases = matches!(work, Work::Run(..));
        let worker = Worker { sender, stopper: stopper.clone(), ctx: ctx.clone() };
        thread::Builder::new().name("tests".into()).spawn(move || {
            let outcome = worker.work(&Project::from_documents(source, documents, library), work);
            outcome.unwrap_or_else(|errors| worker.tell(News::Refused(errors)));
            // The editor must wake after the channel has closed, to see that.
            let Worker { sender, ctx, .. } = worker;
            drop(sender);
            ctx.request_repaint();
        })?;
        Ok(Self { revision: project.checked_in(), runs_cases, news, stopper })
    }

    /// What it has had to say since the last call, and whether it has ended.
    pub fn poll(&self) -> (Vec<News>, bool) {
        let mut all = Vec::new();
        loop {
            match self.news.try_recv() {
                Ok(news) => all.push(news),
                Err(error) => return (all, error == TryRecvError::Disconnected),
            }
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stopper.stop();
    }
}

struct Worker {
    sender: Sender<News>,
    stopper: Stopper,
    ctx: Context,
}

impl Worker {
    fn work(&self, project: &Project, work: Work) -> Result<(), Vec<Diagnostic>> {
        let runner = |settings| {
            let mut runner = Runner::new(project, settings)?;
            runner.obey(self.stopper.clone());
            Ok::<_, Vec<_>>(runner)
        };
        match work {
            Work::Run(cases, settings) => {
                let runner = runner(settings)?;
                runner.run_each(&cases, |index, verdict| self.tell(News::Ran(cases[index].clone(), verdict)));
                runner.coverage().into_iter().for_each(|coverage| self.tell(News::Covered(coverage, cases.len())));
            }
            Work::Debug(case) => self.tell(News::Launch(runner(Settings::default())?.launch(&case, 0))),
            Work::Record(key, tape, end) => {
                let recorded = tape.record(project, end, &self.stopper).map_err(|failure| vec![failure.diagnostic])?;
                self.tell(News::Recorded(key, recorded));
            }
        }
        Ok(())
    }

    fn tell(&self, news: News) {
        // Nobody listens to a job that has been stopped.
        _ = self.sender.send(news);
        self.ctx.request_repaint();
    }
}
