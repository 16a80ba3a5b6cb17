//! Random statements, right and wrong: we give GNU's bytes, and refuse what GNU as refuses.
//!
//! In a template, `$` and a letter stand for a random operand, and `a|b` for either word.

use slicescope_isa::{Isa, riscv, thumb};

use crate::batch;
use crate::oracle::{Gnu, is_thumb};
use crate::random::Random;

const THUMB: &[&str] = &[
    "and|bic|orr|orn|eor|add|adc|sub|sbc|rsb $s $r, $r, $r",
    "and|bic|orr|orn|eor|add|adc|sub|sbc|rsb $s $r, $r, $r, $h",
    "and|bic|orr|orn|eor|add|adc|sub|sbc|rsb $s $r, $r, #$k",
    "and|bic|orr|orn|eor|add|adc|sub|sbc|rsb|mov|mvn|neg|rrx|mul $s $r, $r",
    "and|bic|orr|orn|eor|add|adc|sub|sbc|rsb|mov|mvn $s $r, $r, $h",
    "and|bic|orr|orn|eor|add|adc|sub|sbc|rsb|mov|mvn $s $r, #$k",
    "add|sub $s $r, $r, #$o",
    "add|sub|mov $s $r, $o",
    "add|sub $s sp|r1|r9 , sp|pc , #$o",
    "add|sub|mov|eor $s $r, #later",
    "cmp|cmn|tst|teq $c $r, $r|#$k|#$o",
    "cmp|cmn|tst|teq $c $r, $r, $h",
    "mov $s $r, $r, lsl|lsr|asr|ror  $r",
    "lsl|lsr|asr|ror $s $r, $r, $r|#$n|#later",
    "lsl|lsr|asr|ror $s $r, $r|#$n",
    "mul $s $r, $r, $r",
    "addw|subw $c $r, $r, #$o|#later",
    "movw|movt $c $r, #$k|#:lower16:$k|#:upper16:$k|#later",
    "bfi|ubfx|sbfx $c $r, $r, #$n, #$n",
    "bfc $c $r, #$n, #$n",
    "ssat|usat $c $r, #$n, $r|r1,$h",
    "sxtb|sxth|uxtb|uxth $c $r, $r|r1,$h|r2,ror#8",
    "rev|rev16|revsh|rbit|clz|sdiv|udiv $c $r, $r",
    "sdiv|udiv $c $r, $r, $r",
    "mla|mls|umull|smull|umlal|smlal $c $r, $r, $r, $r",
    "ldr|str $c $r, $m",
    "ldr|ldrb|ldrh|ldrsb|ldrsh|str|strb|strh $c $r, $m",
    "ldrt|ldrbt|ldrsht|strt|strht|ldrex|ldrexb|ldrexh $c $r, $m",
    "ldrd|strd|strex|strexb|strexh $c $r, $r, $m",
    "ldrd|strd $c $r, $m",
    "pld|pli|tbb|tbh $c $m",
    "ldm|ldmia|ldmfd|ldmdb|ldmea|stm|stmia|stmea|stmdb|stmfd $c $r |! , {$l}",
    "push|pop $c {$l}",
    "ldr $c $r, =$k; .ltorg",
    "ldr|ldrb|ldrsh|ldrd|adr|cbz|cbnz $c $r, .+$o",
    "b|bl $c .+2*$o",
    "bx|blx $c $r",
    "nop|yield|wfe|wfi|sev|dmb|dsb|isb|clrex|bkpt|udf $c",
    "svc|bkpt|udf|dmb $c #$o",
    "mrs $c $r, apsr|APSR|xpsr|xPSR|psr|ipsr|MSP|psp|primask|basepri_max|faultmask|control|spsr",
    "msr $c apsr|APSR_nzcvq|apsr_g|xpsr_nzcvqg|iapsr|epsr|msp|PRIMASK|basepri|msp_g|apsr_nz , $r",
    "cpsid|cpsie $c i|f|if|I",
    "dbg $c #$n",
    "cpy $c $r, $r",
    "ldsb|ldsh $c $r, $m",
    "add|eor|mov|lsl|orn|mul|neg|rsb $i s  $r, $r",
    "ldr|str $i b|sh|d|bt|t  $r, $m",
    "ldm|stm $i ia|fd|db  $r!, {$l}",
];

/// The size of each is settled before its constant is known.
const DEFINED_LATER: &[&str] = &[
    "and|bic|orr|orn|eor|add|adc|sub|sbc|rsb|mov|mvn $s $r, #later",
    "and|orr|add|add|sub|sub|rsb $s $r, $r, #later",
    "add|sub $s sp|r1|r9 , sp, #later",
    "add|sub $c r1|r9 , pc, #later",
    "cmp|cmn|tst|teq $c $r, #later",
    "lsl|lsr|asr|ror $s $r, $r, #later",
    "mov $s $r, $r, lsl|lsr|asr|ror  #later",
    "addw|subw $c $r, $r, #later",
    "ldr|ldr|ldrb|ldrh|ldrsb|ldrex|str|strb|strh $c $r, [$r,#later]|[sp,#later]|[pc,#later]",
    "ldr|ldrsh|strb|ldrd|strd $c $r, [$r,#later]|[$r,#later]!|[$r],#later",
];

/// The same for forms that have a 16-bit encoding, which the constant may outgrow.
const NARROW_DEFINED_LATER: &[&str] = &[
    "add|sub|mov $s r0|r7 , #later",
    "add|sub|lsl|lsr|asr $s r0|r7 , r0|r3 , #later",
    "add|sub $c sp|r1 , sp, #later",
    "cmp $c r2, #later",
    "ldr|ldrb|ldrh|str|strb|strh $c r0, [r1,#later]",
    "ldr|str $c r0, [sp,#later]|[pc,#later]",
];

const DSP_AND_FLOAT: &[&str] = &[
    "s|q|sh|u|uq|uh add8|add16|sub8|sub16|asx|sax $c $r, $r, $r",
    "sel|qadd|qsub|qdadd|qdsub|usad8|smmul|smmulr|smuad|smusdx|smulwb|smulwt $c $r, $r |,$r|,$r",
    "smul|smla|smlal bb|bt|tb|tt $c $r, $r, $r |,$r",
    "usada8|smmla|smmlsr|smlad|smlsdx|smlawb|smlald|smlsldx|umaal $c $r, $r, $r, $r",
    "pkhbt|pkhtb $c $r, $r, $r |,$h|,lsl#$n|,asr#$n",
    "s|u xtab|xtah|xtab16|xtb16 $c $r, $r |,$r |,ror#$n|,$h",
    "ssat16|usat16 $c $r, #$n, $r",
    "vmov $t $f|$r|$d|$d[$n] , $f|$r|$d|$d[1]",
    "vmov $t $f,$r|$r,$f|$f,$f",
    "vmov $t $r,$r,$d|$d,$r,$r|$r,$r,s2,s3|s5,s6,$r,$r|$r,$r,$f,$f",
    "vmov $t $f, #1.0|#-0.125|#3.1e+1|#0.1|#0.0|#1|#0x3f800000|#1065353216|2.5|#1e1|#$n|#$n|#010|#0x10|#$k",
    "vmrs $t $r|APSR_nzcv|apsr_nzcv , fpscr|FPSCR",
    "vmsr $t fpscr, $r",
    "vldr|vstr $t $f|$d , [$r]|[$r,#$o]|[$r,#$o]|[$r,#$o]!|[$r],#$o|[$r,#later]|.+$o",
    "vldr $t $f, =$k|=0x3f800000|=-0x41000000|=0|=later ; .ltorg",
    "vldm|vldmia|vldmdb|vstm|vstmia|vstmdb $t $r |! , {$v}",
    "fmrs|fmsr $t $f,$r|$r,$f",
    "flds|fsts|fldd|fstd $t $f|$d , [$r,#$o]|.+$o",
    "vpush|vpop $t {$v}",
];

const RISCV: &[&str] = &[
    "add|sub|and|or|xor|sll|srl|sra|slt|sltu|sgt|sgtu|mul|mulhu|divu|rem  $r, $r, $r",
    "add|addi  $r, $r, $o|$n",
    "add|addi  sp|a0 , sp, $o",
    "addi|andi|ori|xori|slti|sltiu|and|or|xor|slt|sltu|sub  $r, $r, $o|$n|$k|%lo($k)|later",
    "slli|srli|srai|sll|srl|sra  $r, $r, $n",
    "mv|not|neg|seqz|snez|sltz|sgtz|zext.b|zext.h|sext.b|sext.h|jalr  $r, $r",
    "li|la|lla  $r, $k|$o|$n",
    "lui|auipc  $r, $k|$n|0xfffe0|0xfffff",
    "lui  $r, %hi($k)",
    "lw|sw  $r, $o($r)|($r)|$o(sp)",
    "lb|lbu|lh|lhu|lw|sb|sh|sw  $r, $o($r)|%lo($k)($r)|($o)($r)",
    "la|lla|lw|lbu|jal|call  $r, .+2*$o",
    "sw|sb  $r, .+$o, $r",
    "beq|bne|blt|bge|bltu|bgeu|bgt|ble|bgtu|bleu  $r, $r, .+2*$o",
    "beqz|bnez|bltz|bgez|bgtz|blez|c.beqz|c.bnez  $r, .+2*$o",
    "j|jal|call|tail|c.j|c.jal  .+2*$o",
    "jr|jalr  $r|$o($r)|$r,$o",
    "jalr  $r, $o($r)|$r,$o",
    "ret|nop|ecall|ebreak|unimp|fence|fence.tso|c.nop|c.ebreak|c.unimp",
    "fence  rw|r|iorw|wr|o , w|io|x",
    "c.add|c.mv|c.sub|c.and|c.or|c.xor  $r, $r",
    "c.addi|c.li|c.lui|c.andi|c.slli|c.srli|c.srai  $r, $n|$o",
    "c.addi16sp  sp|$r , $o",
    "c.addi4spn  $r, sp, $o",
    "c.lw|c.sw|c.lwsp|c.swsp  $r, $o($r)|$o(sp)",
    "c.jr|c.jalr  $r",
    "csrr w|s|c |i  $r, mcycle|mstatus|hpmcounter4h|$o|MIE , $r|$n",
    "csr w|s|c |i  minstret|mtvec|$o , $r|$n",
    "csrr  $r, cycle|mhartid|$o",
    "rd cycle|time|instret |h  $r",
    "fence.i|mret|wfi",
    ".insn  r|r4  OP|CUSTOM_0|NMADD|0x7b|$n , 0|7|$n , 1|3|$o , $r, $r, $r |,$r",
    ".insn  i|s  LOAD|STORE|SYSTEM|CUSTOM_3 , 2|$n , $r, $r,$o|$o($r)",
    ".insn  u  LUI|AUIPC|C1 , $r, $k|$o",
    ".insn  cr|ci|ciw|css  C0|C1|C2|$n , 4|$n , $r, $r|$n|$o",
    ".insn  cl|cs  C0|2 , 1|$n , $r, $n($r)",
    ".insn  ca  C1, 35|$n , 3|$n , $r, $r",
    ".insn  |2,|4, $k|$o|0x13",
];

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Unified,
    Divided,
}

struct Writer {
    random: Random,
    isa: Isa,
    syntax: Syntax,
    /// The condition of the IT block that the statement is in, or nothing.
    condition: &'static str,
    last_register: &'static str,
}

impl Writer {
    /// One space joins two words, and two spaces stand for a space.
    fn fill(&mut self, template: &str) -> String {
        let mut text = String::new();
        for word in template.split(' ') {
            let choice = self.random.pick(&word.split('|').collect::<Vec<_>>());
            let mut parts = choice.split('$');
            text += if word.is_empty() { " " } else { parts.next().unwrap() };
            for part in parts.filter(|part| !part.is_empty()) {
                text = text + &self.operand(part.as_bytes()[0]) + &part[1..];
            }
        }
        text
    }

    fn operand(&mut self, letter: u8) -> String {
        let random = &mut self.random;
        match letter {
            b's' => format!("{}{}", random.pick(&["", "s"]), self.operand(b'c')),
            b'c' if self.syntax == Syntax::Divided && !random.one_in(20) => " ".into(),
            b'c' => format!("{}{} ", self.condition, random.pick(&["", "", "", "", ".w", ".n"])),
            b'w' => (random.word() >> random.below(32)).to_string(),
            b'i' => self.condition.into(),
            b't' => {
                let data_type =
                    random.pick(&["", "", "", ".32", ".f32", ".f32", ".u32", ".64", ".f64"]);
                format!("{}{data_type} ", self.operand(b'c').trim_end())
            }
            b'f' => random.of("s0 s1 s2 S7 s16 s30 s31").into(),
            b'd' => random.of("d0 d1 D8 d15 d16").into(),
            b'v' => {
                self.fill("$f|$d|s0-s31|s3-s6|s1,s2,s3|s4-s5,s6-s9|d8-d15|d1,d2|$f,$f|$f-$f|$d,$f")
            }
            b'r' => {
                if !random.one_in(4) {
                    self.last_register = random.of(match is_thumb(self.isa) {
                        true => "r0 r1 r2 r3 r4 r5 r6 r7 r0 r1 r7 R3 v1 r8 r11 ip lr sp pc",
                        false => "s0 s1 a0 a1 a2 a5 fp x9 a6 t0 t6 s11 zero sp ra",
                    });
                }
                self.last_register.into()
            }
            b'n' => random.of("0 0 1 2 3 4 7 8 15 16 24 31 32 33 -1 -32").into(),
            b'o' => random
                .of("0 -0 1 2 3 4 4 7 8 12 16 -16 31 32 -32 62 64 124 128 130 252 255 256 258 \
                     496 508 512 -512 1020 1024 2046 2047 2048 4095 4096 -1 -4 -8 -255 -256 \
                     -2048 -4095")
                .into(),
            b'k' => {
                let (word, byte) = (random.word(), random.word() & 0xff);
                let rotated = byte.rotate_left(word);
                let spread = byte * random.pick(&[1, 0x0001_0001, 0x0101_0101]);
                let shifted = random.pick(&[word, word >> 16, word >> 20, word << 12]);
                let value = random.pick(&[rotated, spread, shifted]);
                match random.below(5) {
                    0 => format!("{:#x}", !value),
                    1 => format!("(-{value})"),
                    2 => format!("(~{value})"),
                    _ => format!("{value:#x}"),
                }
            }
            b'h' => self.fill("lsl#$n|lsr#$n|asr#$n|ror#$n|LSL#2|rrx"),
            b'l' => self.fill("$r|$r|r0-r3|r4-r7,lr|r1,r5,pc|r2,r9|r4-r11"),
            _ => self.fill(
                "[$r]|[$r,#$o]|[$r,#$o]|[sp,#$o]|[$r,#$o]!|[$r],#$o|\
                 [$r,$r]|[$r,$r,lsl#$n]|[$r,#later]",
            ),
        }
    }

    fn statement(&mut self, templates: &[&str]) -> String {
        let in_it_block = is_thumb(self.isa)
            && self.isa != Isa::Armv6m
            && self.syntax == Syntax::Unified
            && self.random.one_in(3);
        self.condition = if in_it_block { self.random.of("eq hs lt") } else { "" };
        let template = self.random.pick(templates);
        let it = if in_it_block { format!("it {}; ", self.condition) } else { String::new() };
        let syntax = if self.syntax == Syntax::Divided { ".syntax divided; " } else { "" };
        format!("{syntax}{it}{}", self.fill(template))
    }
}

/// Whether a program that GNU as accepts is one that could run as written.
fn is_sound(isa: Isa, program: &str, bytes: &[u8]) -> bool {
    if program.starts_with(".float") || program.starts_with(".double") {
        return false;
    } else if !is_thumb(isa) {
        return riscv::decode(bytes, isa).is_ok();
    }
    let in_it_block = program.starts_with("it ");
    thumb::decode(&bytes[2 * usize::from(in_it_block)..], isa)
        .is_ok_and(|inst| !in_it_block || inst.is_allowed_in_it_block(true))
}

fn agree(isa: Isa, syntax: Syntax, templates: &[&str], count: usize) {
    let Some(gnu) = Gnu::find(isa) else { return };
    let last_register = if is_thumb(isa) { "r0" } else { "a0" };
    let mut writer = Writer { random: Random::new(), isa, syntax, condition: "", last_register };
    let programs: Vec<_> = (0..count)
        .map(|index| {
            let (statement, later) = (writer.statement(templates), writer.fill("8|$n|$o|$o|$k"));
            format!("{statement}; .set later, {later}").replace("later", &format!("later{index}"))
        })
        .collect();
    let (mut failures, mut accepted, mut needlessly_refused) = (Vec::new(), 0, Vec::new());
    for (program, theirs) in programs.iter().zip(batch::theirs(&gnu, &programs)) {
        match (batch::ours(isa, program), theirs) {
            (Ok(ours), Ok(theirs)) if ours == theirs => accepted += 1,
            (Ok(ours), theirs) => {
                let theirs = theirs.map(|bytes| bytes[..8].to_vec());
                failures.push(format!("{program}: {:02x?}, GNU {theirs:02x?}", &ours[..8]));
            }
            (Err(error), Ok(theirs)) if is_sound(isa, program, &theirs) => {
                needlessly_refused.push(format!(
                    "{program}: {}, GNU {:02x?}",
                    error.message,
                    &theirs[..6]
                ));
            }
            (Err(_), _) => {}
        }
    }
    println!("GNU as takes these, and we do not:\n{}", needlessly_refused.join("\n"));
    assert!(failures.is_empty(), "{} differ:\n{}", failures.len(), failures.join("\n"));
    // The few that are left are nearly all cases that GNU as encodes wrongly or warns of.
    let refused = needlessly_refused.len();
    assert!(accepted > count / 8 && refused < accepted / 25, "{accepted} taken, {refused} not");
}

#[test]
fn thumb_statements_agree_with_gnu() {
    agree(Isa::Armv7m, Syntax::Unified, THUMB, 8000);
}

#[test]
fn armv6m_statements_agree_with_gnu() {
    agree(Isa::Armv6m, Syntax::Unified, THUMB, 8000);
}

#[test]
fn dsp_and_float_statements_agree_with_gnu() {
    agree(Isa::Armv7em, Syntax::Unified, DSP_AND_FLOAT, 6000);
}

#[test]
fn divided_statements_agree_with_gnu() {
    agree(Isa::Armv6m, Syntax::Divided, THUMB, 6000);
    agree(Isa::Armv7em, Syntax::Divided, &[THUMB, DSP_AND_FLOAT].concat(), 8000);
}

#[test]
fn constants_that_are_defined_later_agree_with_gnu() {
    agree(Isa::Armv7m, Syntax::Unified, DEFINED_LATER, 4000);
    agree(Isa::Armv7m, Syntax::Unified, NARROW_DEFINED_LATER, 3000);
    agree(Isa::Armv6m, Syntax::Unified, NARROW_DEFINED_LATER, 3000);
    agree(Isa::Armv6m, Syntax::Divided, NARROW_DEFINED_LATER, 3000);
}

#[test]
fn decimal_fractions_agree_with_gnu() {
    let templates =
        [".float|.double  |- $w |. |$w |$w |e$n|E$n|e-$w", ".float|.double  0. |000 $w"];
    agree(Isa::Rv32i, Syntax::Unified, &templates, 3000);
}

#[test]
fn rv32i_statements_agree_with_gnu() {
    agree(Isa::Rv32i, Syntax::Unified, RISCV, 2000);
}

#[test]
fn rv32imc_statements_agree_with_gnu() {
    agree(Isa::Rv32imc, Syntax::Unified, RISCV, 4000);
}
