//! Each promise of the documented interface.

use slicescope_testkit::{Call, Verdict};
use tempfile::TempDir;

/// A call to `f`, whose statements `;` separates, in a folder that must outlive it.
fn riscv(body: &str) -> (TempDir, Call) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f.S");
    std::fs::write(&path, format!("f:\n{}\n", body.replace(';', "\n"))).unwrap();
    (folder, Call::new(path, "f", "rv32i"))
}

#[test]
fn parameters_arrive_in_order_and_buffers_come_back() {
    let (_folder, call) = riscv(
        "addi sp, sp, -16; lbu t0, 0(a2); lbu t1, 0(a3); sub t0, t0, t1; sb t0, 1(a0); \
         sub a0, a1, a4; addi sp, sp, 16; ret",
    );
    let run = call.out(2).int(u32::MAX).secret(&[9]).public(&[2]).secret_int(1).run().unwrap();
    assert_eq!(run.buffers, [&[0, 7][..], &[], &[9], &[2], &[]]);
    assert_eq!((run.returned, run.instructions, run.stack_bytes), (u32::MAX - 1, 8, 16));
}

#[test]
fn files_link_with_their_macros_and_included_files() {
    let (_folder, call) = riscv("j g");
    let other = tempfile::tempdir().unwrap();
    let [source, headers] = ["g.S", "headers"].map(|name| other.path().join(name));
    std::fs::create_dir(&headers).unwrap();
    std::fs::write(headers.join("b.h"), "#define B 2\n").unwrap();
    std::fs::write(&source, "#include <b.h>\n.global g\ng: li a0, A + B\nret\n").unwrap();
    assert_eq!(call.link(source).include_dir(headers).define("A=40").run().unwrap().returned, 42);
}

#[test]
fn only_a_secret_that_is_not_declassified_leaks() {
    let (_folder, call) = riscv("beqz a0, 1f; nop; 1: ret");
    let leaky = call.clone().secret_int(5);
    let check = leaky.check().unwrap();
    let [finding] = &check.findings[..] else { panic!("{check}") };
    assert_eq!((check.verdict, finding.line), (Verdict::Leak, Some(2)));
    assert!(check.to_string().contains("f.S:2: a secret decides the branch"), "{check}");

    let excused = leaky.declassify("f.S:2").check().unwrap();
    assert!(excused.verdict == Verdict::Clean && excused.to_string().contains("declassified"));
    assert_eq!(call.int(5).secret_int(5).check().unwrap().verdict, Verdict::Clean);
}

#[test]
fn a_fault_is_an_error_of_a_run_and_an_inconclusive_check() {
    let (_folder, call) = riscv("sw a0, 0(zero)");
    assert!(call.check().unwrap_err().to_string().contains("no argument is secret"));
    let call = call.secret_int(1);
    assert!(format!("{:?}", call.run().unwrap_err()).contains("f.S:2: fault"));
    let check = call.check().unwrap();
    assert!(check.verdict == Verdict::Inconclusive && check.to_string().contains("f.S:2: fault"));
}
