//! Each mistake gives its message, at its place.

use slicescope_image::{Input, Options, build};
use slicescope_isa::Isa;

use crate::oracle::{Gnu, build_named, build_text, is_thumb};

/// Source with the culprit between `«` and `»`, and words of the message or hint.
type Case = (&'static str, &'static str);

/// GNU as or ld refuses these too.
const THUMB: &[Case] = &[
    ("  «eorr» r0, r1", "did you mean `eor`"),
    ("«addi» a0, a0, 1", "looks like RISC-V"),
    ("«smlad» r0, r1, r2, r3", "cortex-m3 has no `smlad` instruction use --core cortex-m4"),
    ("«vmov.32» s0, r0", "cortex-m3 has no `vmov` instruction"),
    ("«vadd.f32» s0, s1, s2", "floating-point arithmetic"),
    ("«msr apsr_g, r0»", "cortex-m3 has no `msr` with these operands"),
    (".syntax divided\n«eors r0, r1»", "`.syntax unified`"),
    ("mov r0, «#0x12345»", "`ldr REGISTER, =0x12345`"),
    ("ldr r0, [r1, «#5000»]", "the offset is 5000"),
    ("ldrd r0, r1, [r2, «#2»]", "not a multiple of 4"),
    ("lsl r0, r1, «#32»", "outside 0 to 31"),
    ("add r0, «r16», r1", "expected a register, found `r16`"),
    ("mov r0, r1 «r2»", "unexpected `r2`"),
    ("«eor r0, r1, ror #8»", "all three registers"),
    ("«mul sp, r0, r1»", "cannot use sp or pc"),
    ("«add.n r0, r1, r2»", "no 16-bit encoding"),
    ("«ldr.n r0, [r1, #far]»\nnop\n.equ far, 128", "no 16-bit encoding"),
    ("«movs.n r0, #big»\n.equ big, 256", "no 16-bit encoding"),
    (".syntax divided\n«ldr r0, [r1, #far]»\n.equ far, 647", "`.syntax unified`"),
    ("nop; «moveq r0, r1» @ note", "put `it eq` before it"),
    ("ite eq\nmoveq r0, r1\n«moveq r0, r2»", "the condition `ne`"),
    ("itt eq\n«bxeq lr»\nnopeq", "last instruction of its IT block"),
    ("1: nop\n«cbz r0, 1b»", "forwards only"),
    ("«beq.n 1f»\n.space 300\n1:", "outside -256 to 254"),
    ("«ldr r0, =0x12345678»\n.space 5000", "`.ltorg`"),
    ("ldr r0, «table»\n.data\ntable:", "in another section"),
    ("ldr r0, =«end - start»\nstart: nop\nend:", "`.set`"),
    ("«subs r0, #:lower0_7:here»\nhere:", "only a 16-bit `movs` or `adds`"),
    ("«.dword 1»", "`.8byte`"),
    ("helper: bl «helpre»", "did you mean `helper`"),
    ("b «1f»", "no label `1:` comes after"),
    ("b «1b»", "no label `1:` comes before"),
    ("/* é */ again: nop\n/* é */ «again»: nop", "first definition is at text.s:2"),
    ("«.arm»\nnop", "only Thumb"),
    (".word «09»", "leading 0"),
    (".word (1 + 2«»", "expected `)`"),
    (".if «later»\n.endif\n.equ later, 1", "`later` is not defined"),
    ("«.if 1»\nnop", "no `.endif`"),
    ("«.macro m»\nnop", "no `.endm`"),
    (".macro m a:req\n.endm\n«m»", "needs its `a`"),
    (".macro m a\n.endm\n«m 1, 2»", "too many arguments"),
    (".macro m a\nmov «\\»b, r0\n.endm\nm r1", "names no macro parameter"),
    ("«.error \"stop here\"»", "stop here"),
    ("«.error \"\"»", "stops here with `.error`"),
    (".include \"«missing.inc»\"", "cannot find"),
    ("«.wrod» 1", "did you mean `.word`"),
    (".balign «3»", "not a power of two"),
    (".bss\n«.word 1»", "only zeros"),
    (".word 1\n«.org 2»", "backwards"),
];

/// GNU as goes on with these, most often with a warning and a value of its own choosing.
const THUMB_GUESSES: &[Case] = &[
    (".weak hook\n«adr r0, hook»\nhook: nop", "wrongly at a weak label"),
    (".byte 1, «256»", "does not fit in 8 bits"),
    (".word «1 / 0»", "division by zero"),
    (".word «1 << 64»", "outside 0 to 63"),
    (".float «16777217»", "halfway"),
    (".set n, 1\n.eqv twice, 2 * «n»", "only numbers"),
    (".syntax divided\n«ldmia r0, {r1}»", "with `!`"),
    (".word 1 +«»", "expected a number or a name"),
    ("«.space -1»", "negative"),
    ("x .req r0\n«x» .req r1", "already names another register"),
    ("«it eq»", "ends before this IT block"),
    ("nop «/*» open\nnop", "never closed"),
    (".ascii «\"»open", "never closed"),
    ("«.endr»", "no `.rept`"),
    (".byte 1\n«nop»", "odd address"),
    ("adr r0, «table»\n.data\ntable:", "in another section"),
    ("«stmia sp!, {r0, r1}»", "wrongly encodes"),
];

const ARMV6M: &[Case] = &[
    (
        "«udiv» r0, r1, r2",
        "cortex-m0plus has no `udiv` instruction use --core cortex-m3 or --core cortex-m4",
    ),
    ("«umaal» r0, r1, r2, r3", "use --core cortex-m4"),
    ("«it» eq\nmoveq r0, r1", "cortex-m0plus has no `it` instruction"),
    ("«str r0, [r1, #far]»\nnop\n.equ far, 128", "cortex-m0plus has no `str` with these operands"),
    ("«eors r0, r8»", "cortex-m0plus has no `eors` with these operands"),
    ("«beq 1f»\n.space 300\n1:", "outside -256 to 254"),
];

/// GNU as takes these, and gives code that the core cannot run as written.
const ARMV6M_CANNOT_RUN: &[Case] = &[
    (".cpu cortex-m3\n«udiv» r0, r1, r2", "cortex-m0plus has no `udiv` instruction"),
    (".cpu cortex-m3\n«beq 1f»\n.space 300\n1:", "no encoding of this that reaches its label"),
    (".weak spin\nspin: nop\n«b spin»", "aims a 16-bit `b` wrongly"),
    ("«mrs r0, basepri»", "with these operands"),
];

const ARMV7EM: &[Case] = &[
    (".cpu cortex-m3\n«umaal» r0, r1, r2, r3", "names an ARMv7-M core, which has no `umaal`"),
    ("«vmov.f64 d0, d1»", "double-precision"),
    ("vmov.f32 s0, «#0.1»", "n/16"),
    ("vpush {«s0, s2»}", "follow one another"),
    ("vldr «r0», [r1]", "s0 to s31"),
    ("key .req s4\neor r0, r0, r1\nmul r0, «key»", "floating-point register"),
];

const RV32I: &[Case] = &[
    ("«mul» a0, a1, a2", "RV32I has no `mul` instruction use --core e31"),
    ("«c.add» a0, a1", "RV32I has no compressed instructions"),
    ("csrr a0, «cycles»", "expected a CSR"),
    ("«ld» a0, 0(a1)", "RV64"),
    ("«rori» a0, a1, 3", "bit-manipulation"),
    ("«push» {r4, lr}", "looks like Arm"),
    ("addi a0, a0, «2048»", "outside -2048 to 2047"),
    ("addi «A0», a0, 1", "lower case"),
    ("slli a0, a0, «32»", "outside 0 to 31"),
    ("lw a0, 4(«a9»)", "expected a register"),
    ("li a0, «label»\nlabel:", "`la`"),
    ("addi a0, a0, %«hi»(x)", "cannot be used here"),
    ("1: nop\n«addi a0, a0, %pcrel_lo(1b)»", "`auipc`"),
    ("start: nop\nli a0, «. - start»", "`.set`"),
    ("#define KEY a0\nmv a1, «KEY»", "name it `.S`"),
    ("call «nowhere»", "`nowhere` is not defined"),
];

const PREPROCESSOR: &[Case] = &[
    ("#if 1\n  «#error wrong core»\n#endif", "#error wrong core"),
    ("«#ifdef X»\nnop", "no `#endif`"),
    ("«#else»", "no `#if`"),
    ("#if 1 «2»\n#endif", "expected an operator"),
    ("#include \"«missing.h»\"", "cannot find"),
    ("#define F(a, b) a\nli a0, «F»(1)", "takes 2 arguments, not 1"),
    ("#define F(a) a\nli a0, «F»(1", "no closing `)`"),
    ("#define LONG_NAME a0\n/* two\nlines */ add LONG_NAME, «b0», a1", "expected a register"),
];

fn source(isa: Isa, marked: &str) -> String {
    let preamble = if is_thumb(isa) { ".syntax unified\n" } else { "" };
    format!("{preamble}{marked}\n")
}

fn assert_refused(isa: Isa, name: &str, cases: &[Case]) {
    for (marked, words) in cases {
        let marked = source(isa, marked);
        let text = marked.replace(['«', '»'], "");
        let error = build_named(isa, &[(name, &text)]).expect_err(&marked);
        let said = format!("{} {}", error.message, error.hint.as_deref().unwrap_or_default());
        assert!(said.contains(words), "{marked}: {said}");

        let (before, rest) = marked.split_once('«').unwrap();
        let line = before.split('\n').count();
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
        let width = rest.chars().take_while(|&c| c != '»').count().max(1);
        let place = error.place.as_ref().unwrap();
        assert!(
            error.to_string().starts_with(&format!("{name}:{line}:{column}: ")),
            "{marked}: {error}"
        );
        assert_eq!(place.width as usize, width, "{marked}");
        assert_eq!(place.source_line, text.lines().nth(line - 1).unwrap());
    }
}

#[test]
fn mistakes_are_placed_and_explained() {
    assert_refused(Isa::Armv7m, "text.s", THUMB);
    assert_refused(Isa::Armv7m, "text.s", THUMB_GUESSES);
    assert_refused(Isa::Armv6m, "text.s", ARMV6M);
    assert_refused(Isa::Armv6m, "text.s", ARMV6M_CANNOT_RUN);
    assert_refused(Isa::Armv7em, "text.s", ARMV7EM);
    assert_refused(Isa::Rv32i, "text.s", RV32I);
    assert_refused(Isa::Rv32i, "text.S", PREPROCESSOR);
}

#[test]
fn gnu_refuses_the_same_mistakes() {
    for (isa, cases) in
        [(Isa::Armv6m, ARMV6M), (Isa::Armv7m, THUMB), (Isa::Armv7em, ARMV7EM), (Isa::Rv32i, RV32I)]
    {
        let Some(gnu) = Gnu::find(isa) else { return };
        let builds = |text: &String| gnu.build_text(&text.replace(['«', '»'], "")).is_ok();
        let built: Vec<_> =
            cases.iter().map(|(text, _)| source(isa, text)).filter(builds).collect();
        assert!(built.is_empty(), "{built:?}");
    }
}

#[test]
fn mistake_in_a_macro_lists_the_invocations() {
    let macros = ".macro inner r\n  mv \\r, b1\n.endm\n.macro outer\n inner a0\n.endm";
    let files = [("src/main.s", ".include \"../lib/m.inc\"\n\n   outer"), ("lib/m.inc", macros)];
    let error = build_named(Isa::Rv32i, &files).unwrap_err();
    assert_eq!(error.to_string(), "lib/m.inc:2:10: expected a register, found `b1`");
    let invocations: Vec<_> = error.invocations.iter().map(ToString::to_string).collect();
    assert_eq!(invocations, ["src/main.s:3:4", "lib/m.inc:5:2"]);
}

#[test]
fn clashes_between_files_name_both() {
    let link = |first: &str, second: &str| {
        let inputs = [("a.s", first), ("b.s", second)]
            .map(|(name, text)| Input { name: name.into(), bytes: text.into() });
        let error = build(&inputs, &Options { isa: Isa::Rv32i, defines: &[], include: &|_| None })
            .unwrap_err();
        format!("{error}; {}", error.hint.as_ref().unwrap())
    };
    assert_eq!(
        link(".global f\nf: ret", ".global f\n\n f: ret"),
        "b.s:3:2: `f` is defined twice; the first definition is at a.s:2"
    );
    assert_eq!(
        link("call f", "f: ret"),
        "a.s:1:6: `f` is not defined; b.s defines it, but without `.global f`"
    );
}

#[test]
fn source_with_nothing_to_load_is_refused() {
    let error = build_text(Isa::Rv32i, "# only a comment\n.equ x, 1").unwrap_err();
    assert_eq!(error.to_string(), "text.s: there is no code or data to load");
}

#[test]
fn a_name_with_nothing_in_common_is_not_suggested() {
    let error = build_text(Isa::Armv7m, "f: bl g\nb .").unwrap_err();
    assert_eq!(error.hint, None, "{error}");
}
