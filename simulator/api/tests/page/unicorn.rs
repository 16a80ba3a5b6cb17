//! Stepping with Unicorn as the engine. A seek fails unless Unicorn has the state that it shows.

#![cfg(feature = "unicorn")]

use crate::*;

fn under_unicorn(target: Target) -> Target {
    Target { engine: Some("unicorn".into()), ..target }
}

fn memory(name: &str) -> Watch {
    Watch { memory: Some(name.into()), ..Watch::default() }
}

#[test]
fn it_stops_at_every_step_both_ways_inside_it_blocks_too() {
    let body = "f: movs r1, #7; cmp r1, #7; ittee eq; addeq r1, #1; streq r1, [r0]; \
                movne r1, #0; strne r1, [r0]; adds r1, #2; bx lr";
    let mut page = Page::new(under_unicorn(thumb(body, &["out:4"])));
    assert_eq!(page.opened.subject.engine, "unicorn");
    let (r1, stored) = ([7, 7, 7, 8, 8, 8, 8, 10, 10], [0, 0, 0, 0, 8, 8, 8, 8, 8]);
    for index in (0..9).chain((0..9).rev()) {
        let view = page.watch(index as u64 + 1, memory("r0"));
        let seen = (view.registers[1].value.value, view.memory.unwrap().bytes[0]);
        assert_eq!(seen, (r1[index], Some(stored[index])), "after step {index}");
    }
}

#[test]
fn it_follows_the_catalog_through_calls_set_up_and_warming() {
    for (name, core) in
        [("speedy-7-192", "rv32i"), ("aes-128-gcm", "cortex-m4"), ("present-80", "cortex-m0plus")]
    {
        for in_setup in [false, true] {
            let spec = CatalogSpec { size: Some(48), ..CatalogSpec::default() };
            let target = Target { warm: Some(true), ..catalog(name, core, spec) };
            let portable = Page::open(target.clone(), in_setup, None).opened;
            let mut page = Page::open(under_unicorn(target), in_setup, None);
            let run = page.opened.run.clone().unwrap();
            assert_eq!(
                (&*run.subject.engine, run.cycles),
                ("unicorn", portable.run.unwrap().cycles)
            );
            let steps = page.opened.steps;
            for step in [0, 1, steps / 2, steps / 2 + 1, steps - 1, steps, steps / 3] {
                assert_eq!(page.watch(step, memory("sp")).step, step);
            }
        }
    }
}

#[test]
fn it_reaches_the_last_step_before_a_fault() {
    for ending in ["ldr r1, [r1]", "bx r1"] {
        let mut page = Page::new(under_unicorn(thumb(&format!("f: movs r1, #9; {ending}"), &[])));
        assert!(page.opened.stopped.is_some());
        assert_eq!(page.seek(page.opened.steps).registers[1].value.value, 9);
    }
}

#[test]
fn what_only_unicorn_cannot_run_is_an_error() {
    let target = thumb("f: cmp r0, r0; itt eq; isbeq; moveq r0, #1; bx lr", &[]);
    assert!(Page::new(target.clone()).opened.run.is_some());
    let open = Request::Open { target: under_unicorn(target), in_setup: false, lesson: None };
    assert!(ask(&mut Session::default(), open).unwrap_err().message.contains("Unicorn"));
}
