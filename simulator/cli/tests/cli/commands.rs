//! `list`, `run`, `trace` and `asm` on good input.

use crate::*;
use serde_json::json;

const SUM: &str =
    "sum_rv32i.S --core rv32i --entry sum --arg out:4 --arg public=0100000002000000 --arg int=2";

#[test]
fn list_names_programs_cores_and_boards() {
    let (folder, names) =
        (Folder::new(), ["speedy-5-192", "speedy-7-192/swapmove", "rv32i", "hifive1"]);
    let (text, json) = (folder.run("list").stdout, folder.json("list", 0).to_string());
    assert!(names.iter().all(|name| text.contains(name) && json.contains(&format!("\"{name}\""))));
}

#[test]
fn every_help_has_an_example() {
    for command in [
        "",
        "list",
        "run",
        "trace",
        "diff",
        "ct",
        "asm",
        "gdb",
        "bench",
        "devices",
        "encrypt",
        "decrypt",
        "search",
        "completions",
    ] {
        let help = Folder::new().run(&format!("{command} --help"));
        assert_eq!(help.code, 0);
        assert!(help.stdout.contains(&format!("\n  slicescope {command}")), "{command}");
    }
}

#[test]
fn run_encrypts_and_decrypts_the_designers_vector() {
    let folder = Folder::new();
    let result = folder
        .json(&format!("run speedy-7-192 --core cortex-m3 --key {KEY} --input {PLAINTEXT}"), 0);
    assert_eq!([&result["output"], &result["engine"]], [CIPHERTEXT, ENGINES[0]]);
    assert_eq!(result["bytes"], 24);
    assert!(
        result["cycles"].as_u64().unwrap() <= 1320 && result["setup_cycles"].as_u64().unwrap() > 0
    );
    let back = folder
        .run(&format!("run speedy-7-192 --core rv32i --decrypt --key {KEY} --input {CIPHERTEXT}"));
    assert!(back.stdout.contains(&format!("output        {PLAINTEXT}\n")), "{}", back.stdout);
}

#[test]
fn hex_may_be_spaced_and_bytes_may_come_from_a_file() {
    let folder = Folder::new();
    let byte = |at| u8::from_str_radix(&PLAINTEXT[at..at + 2], 16).unwrap();
    folder.write("block", (0..48).step_by(2).map(byte).collect::<Vec<u8>>().repeat(2));
    let key = format!("0x{}~0X{}", KEY[..8].to_uppercase(), &KEY[8..]);
    let result = folder.json(&format!("run speedy-7-192 --key {key} --input @block"), 0);
    assert_eq!(result["output"], CIPHERTEXT.repeat(2));
}

#[test]
fn random_inputs_follow_the_seed() {
    let folder = Folder::new();
    let output =
        |flags| folder.json(&format!("run speedy-5-192 --size 48 {flags}"), 0)["output"].clone();
    assert_eq!(output(""), output("--seed 0"));
    assert_ne!(output(""), output("--seed 1"));
}

#[test]
fn a_file_gets_its_arguments_and_its_cycles() {
    let folder = Folder::new();
    for engine in ENGINES {
        let result = folder.json(&format!("run {SUM} --engine {engine}"), 0);
        assert_eq!(result["args"], json!(["03000000", "0100000002000000", null]));
        // 14 instructions, 2 load stalls, and 3 cycles for each of 3 cold branches.
        assert_eq!([&result["return"], &result["instructions"], &result["cycles"]], [3, 14, 25]);
        assert_eq!([&result["code_bytes"], &result["stack_bytes"]], [36, 0]);
    }
}

#[test]
fn a_warm_run_has_a_trained_predictor_and_fresh_memory() {
    let folder = Folder::new();
    folder.write("add.s", "f: lw t0, 0(a0)\n nop\n addi t0, t0, 1\n sw t0, 0(a0)\n ret\n");
    let run =
        |flag| folder.json(&format!("run add.s --core rv32i --entry f --arg out:4 {flag}"), 0);
    assert_eq!([&run("")["cycles"], &run("--warm")["cycles"]], [8, 5]);
    assert_eq!(run("--warm")["args"][0], "01000000");
}

#[test]
fn arguments_past_the_registers_go_on_the_stack_and_files_link() {
    let folder = Folder::new();
    let thumb = ".syntax unified\n.thumb\n";
    folder.write(
        "a.S",
        format!(
            "{thumb}.global f\nf: ldr r0, [sp, #4]\n push {{r4, lr}}\n bl g\n pop {{r4, pc}}\n"
        ),
    );
    folder.write("b.S", format!("{thumb}.global g\n.thumb_func\ng: adds r0, #STEP\n bx lr\n"));
    let args = "--arg int=1 ".repeat(5);
    let result =
        folder.json(&format!("run a.S b.S -D STEP=3 --entry f {args} --arg secret-int=-0x10"), 0);
    assert_eq!([&result["return"], &result["stack_bytes"]], [0xffff_fff3u32, 8]);
}

#[test]
fn a_borrowed_stack_pointer_uses_no_stack() {
    let folder = Folder::new();
    folder.write("f.s", "f: addi t0, sp, -16\n mv sp, t0\n li sp, 5\n addi sp, t0, 16\n ret\n");
    for engine in ENGINES {
        assert_eq!(
            folder.json(&format!("run f.s --core rv32i --entry f --engine {engine}"), 0)["stack_bytes"],
            16
        );
    }
}

#[test]
fn a_profile_accounts_for_every_cycle() {
    let result = Folder::new().json(&format!("run {SUM} --profile"), 0);
    let reasons = json!([
        {"reason": "execute", "cycles": 11}, {"reason": "mispredict", "cycles": 9},
        {"reason": "load", "cycles": 2}, {"reason": "result-wait", "cycles": 2}, {"reason": "store", "cycles": 1},
    ]);
    assert_eq!(result["profile"]["reasons"], reasons);
    assert_eq!(
        result["profile"]["functions"],
        json!([{"symbol": "sum", "cycles": 25, "instructions": 14}])
    );
    assert_eq!(
        [&result["profile"]["lines"][0]["line"], &result["profile"]["lines"][0]["cycles"]],
        [11, 8]
    );
}

#[test]
fn a_board_implies_its_core_and_states_its_caveat() {
    let result = Folder::new().json("run speedy-5-192 --board arduino-due", 0);
    assert_eq!(result["core"], "cortex-m3");
    assert!(result["notes"][0].as_str().unwrap().contains("lower bound"));
}

#[test]
fn trace_has_one_row_for_each_instruction() {
    let folder = Folder::new();
    let lines = folder.run(&format!("trace {SUM} --json")).stdout;
    let rows: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((rows.len(), &rows[13]["total_cycles"]), (14, &json!(25)));
    assert_eq!([&rows[2]["instruction"], &rows[2]["file"]], ["add t0, t0, t1", "sum_rv32i.S"]);
    assert_eq!([&rows[2]["line"], &rows[2]["cycles"], &rows[2]["writes"][0]["value"]], [8, 2, 1]);
    assert_eq!(rows[0]["trace"]["engine"], ENGINES[0]);
    assert_eq!(folder.run(&format!("trace {SUM}")).stdout.lines().count(), 2 + 14);
}

#[test]
fn asm_writes_bytes_or_an_elf_that_runs() {
    let folder = Folder::new();
    assert_eq!(folder.json("asm sum_rv32i.S --core rv32i -o sum.bin", 0)["bytes"], 36);
    // `li t0, 0` and `ret`, from the specification's encoding tables.
    assert!(folder.read("sum.bin").starts_with(&0x0000_0293u32.to_le_bytes()));
    assert!(folder.read("sum.bin").ends_with(&0x0000_8067u32.to_le_bytes()));
    folder.json("asm sum_rv32i.S --core rv32i -o sum.elf", 0);
    let result =
        folder.json(&format!("run {} --profile", SUM.replace("sum_rv32i.S", "sum.elf")), 0);
    assert_eq!(
        [&result["return"], &result["cycles"], &result["profile"]["lines"][0]["line"]],
        [3, 25, 11]
    );
}
