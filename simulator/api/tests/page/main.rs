//! The requests that the page makes, through the protocol.

mod compare;
mod debugger;
mod editor;
mod lessons;
mod planes;
mod unicorn;

use slicescope_api::*;

/// The result of a request that must succeed.
macro_rules! answer {
    ($session:expr, $name:ident $($fields:tt)?) => {
        match $crate::ask($session, Request::$name $($fields)?).unwrap() {
            Response::$name(result) => result,
            other => panic!("{other:?}"),
        }
    };
}
pub(crate) use answer;

fn ask(session: &mut Session, request: Request) -> Result<Response, Error> {
    pollster::block_on(session.handle(request, &NoHost))
}

fn catalog(name: &str, core: &str, spec: CatalogSpec) -> Target {
    let spec = CatalogSpec { name: name.into(), ..spec };
    Target { core: Some(core.into()), ..ProgramSpec::Catalog(spec).into() }
}

fn text_file(name: &str, text: &str) -> UserFile {
    UserFile { name: name.into(), content: FileContent::Text(text.into()) }
}

/// Enters the file at `f`.
fn with_file(file: UserFile, core: &str, args: &[&str]) -> Target {
    let sources = Sources { paths: vec![file.name.clone()], defines: vec![], include_dirs: vec![] };
    let args = args.iter().map(|&arg| arg.into()).collect();
    let spec = FilesSpec { sources, entry: Some("f".into()), args };
    Target { core: Some(core.into()), files: Some(vec![file]), ..ProgramSpec::Files(spec).into() }
}

/// Each `;` starts a line, and the first is line 2.
fn thumb(body: &str, args: &[&str]) -> Target {
    let text = format!(".syntax unified; .thumb\n{}\n", body.replace(';', "\n"));
    with_file(text_file("mine.S", &text), "cortex-m3", args)
}

fn line(line: u32) -> Spot {
    Spot { file: "mine.S".into(), line }
}

struct Page {
    session: Session,
    opened: Opened,
}

impl Page {
    fn open(target: Target, in_setup: bool, lesson: Option<String>) -> Page {
        let mut session = Session::default();
        let opened = *answer!(&mut session, Open { target, in_setup, lesson });
        Page { session, opened }
    }

    fn new(target: Target) -> Page {
        Page::open(target, false, None)
    }

    fn watch(&mut self, step: u64, watch: Watch) -> View {
        *answer!(&mut self.session, Seek { step, watch })
    }

    fn seek(&mut self, step: u64) -> View {
        self.watch(step, Watch::default())
    }
}
