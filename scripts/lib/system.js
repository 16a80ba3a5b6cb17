// Finds the system programs that a script needs, and installs them where it may.

import { existsSync, readdirSync } from 'node:fs';
import { fail, output, run, which } from './shell.js';

/**
 * @typedef {object} Need
 * @property {string} what
 * @property {() => unknown} isPresent
 * @property {string[]} debian Its Debian packages.
 * @property {string} elsewhere How to get it on other systems.
 */

const onWindows = process.platform === 'win32';

/** @returns {string | undefined} */
export function findChromium() {
  const onMac = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
  const found = which('chromium', 'chromium-browser', 'google-chrome', 'chrome');
  return process.env.CHROMIUM ?? found ?? [onMac].find(existsSync);
}

/** @returns {boolean} */
function hasLibclang() {
  if (process.env.LIBCLANG_PATH) return true;
  if (process.platform !== 'linux') return which('clang') !== undefined;
  // bindgen needs clang's own headers too, which come in another package than the library.
  const headers = ['/usr/lib/clang', '/usr/lib64/clang'].filter(existsSync);
  const libraries = output('/sbin/ldconfig', ['-p']) ?? '';
  return /libclang(-\d+)?\.so/.test(libraries) && headers.some((at) => readdirSync(at).length);
}

/** @returns {boolean} */
function hasLinker() {
  // Rust finds Visual Studio's linker by itself.
  if (process.platform !== 'linux') return onWindows || which('cc') !== undefined;
  // A compiler without the C library's start-up files gives the bare name back.
  return output('cc', ['-print-file-name=crti.o'])?.includes('/') ?? false;
}

/** @type {Need} */
export const linker = {
  what: 'a C compiler, which Rust links with',
  isPresent: hasLinker,
  debian: ['gcc', 'libc6-dev'],
  elsewhere: 'install gcc or clang (macOS: xcode-select --install)',
};

/** @type {Need[]} */
export const unicorn = [
  {
    what: 'cmake, make and pkg-config, which build Unicorn',
    isPresent: () => which('cmake') && (onWindows || (which('make') && which('pkg-config'))),
    debian: ['cmake', 'make', 'pkg-config'],
    elsewhere: 'install them (macOS: brew install cmake pkg-config)',
  },
  {
    what: "libclang, which generates Unicorn's bindings",
    isPresent: hasLibclang,
    debian: ['libclang-dev'],
    elsewhere: 'install LLVM, and set LIBCLANG_PATH to its lib folder',
  },
];

/** @type {Need[]} */
export const oracles = [
  {
    what: 'GNU binutils for Arm, which the assembler is compared with',
    isPresent: () => which('arm-none-eabi-as'),
    debian: ['binutils-arm-none-eabi'],
    elsewhere: 'put arm-none-eabi-as on the PATH (macOS: brew install arm-none-eabi-binutils)',
  },
  {
    what: 'GNU binutils for RISC-V, which the assembler is compared with',
    isPresent: () => which('riscv64-unknown-elf-as'),
    debian: ['binutils-riscv64-unknown-elf'],
    elsewhere: 'put riscv64-unknown-elf-as on the PATH',
  },
  {
    what: 'GCC for Arm, whose objects and libgcc are linked and run',
    isPresent: () => which('arm-none-eabi-gcc'),
    debian: ['gcc-arm-none-eabi'],
    elsewhere: 'put arm-none-eabi-gcc on the PATH (macOS: brew install arm-none-eabi-gcc)',
  },
  {
    what: 'GCC for RISC-V, whose objects and libgcc are linked and run',
    isPresent: () => which('riscv64-unknown-elf-gcc'),
    debian: ['gcc-riscv64-unknown-elf'],
    elsewhere: 'put riscv64-unknown-elf-gcc on the PATH',
  },
  {
    what: 'clang and lld, whose objects and executables are run',
    isPresent: () => which('clang') && which('ld.lld'),
    debian: ['clang', 'lld'],
    elsewhere: 'put clang and ld.lld on the PATH (macOS: brew install llvm lld)',
  },
  {
    what: 'a GDB for both targets, which drives the GDB server',
    isPresent: () => which('gdb-multiarch'),
    debian: ['gdb-multiarch'],
    elsewhere: 'put a GDB built with --enable-targets=all on the PATH as gdb-multiarch',
  },
  {
    what: 'the C preprocessor, which ours is compared with',
    isPresent: () => which('cpp'),
    debian: ['cpp'],
    elsewhere: 'install gcc',
  },
];

/** @type {Need} */
export const browser = {
  what: 'Chromium, which the page is tested in',
  isPresent: findChromium,
  debian: ['chromium', 'fonts-dejavu-core'],
  elsewhere: 'install Chromium or Chrome, and set CHROMIUM to its path',
};

/** @type {Need} */
export const softwareGpu = {
  what: 'a Vulkan driver, on which the WGSL kernels are tested',
  isPresent: () =>
    process.platform !== 'linux' ||
    (/libvulkan\.so/.test(output('/sbin/ldconfig', ['-p']) ?? '') &&
      existsSync('/usr/share/vulkan/icd.d') &&
      readdirSync('/usr/share/vulkan/icd.d').length),
  debian: ['mesa-vulkan-drivers', 'libvulkan1'],
  elsewhere: "install the Vulkan loader and Mesa's lavapipe",
};

/** @type {Need} */
export const webview = {
  what: 'WebKitGTK, which draws the desktop app on Linux',
  isPresent: () =>
    process.platform !== 'linux' || output('pkg-config', ['--modversion', 'webkit2gtk-4.1']),
  debian: ['libwebkit2gtk-4.1-dev', 'pkg-config'],
  elsewhere: 'install the development files of webkit2gtk 4.1',
};

/** @type {Need[]} */
export const windowTesting = [
  {
    what: "WebKit's WebDriver, which drives the desktop app",
    isPresent: () => which('WebKitWebDriver'),
    debian: ['webkit2gtk-driver'],
    elsewhere: 'put WebKitWebDriver on the PATH',
  },
  {
    what: 'Xvfb and xdotool, which give its window a screen and type into its dialogs',
    isPresent: () => which('Xvfb') && which('xdotool'),
    debian: ['xvfb', 'xauth', 'xdotool'],
    elsewhere: 'install them',
  },
];

/** @type {Need} */
export const libFuzzer = {
  what: 'a C++ compiler, which builds libFuzzer',
  isPresent: () => which('c++'),
  debian: ['g++'],
  elsewhere: 'install g++ or clang',
};

/** @type {Need} */
export const gnuTime = {
  what: 'GNU time, which measures peak memory',
  isPresent: () => output(which('gtime', 'time') ?? 'time', ['--version'])?.includes('GNU'),
  debian: ['time'],
  elsewhere: 'install it (macOS: brew install gnu-time)',
};

/** @type {Need[]} */
export const nvccTools = [
  {
    what: 'a C++ compiler, which nvcc needs',
    isPresent: () => which('c++', 'cl'),
    debian: ['g++'],
    elsewhere: 'install g++',
  },
  {
    what: "Python's pip, which installs nvcc",
    isPresent: () => output('python3', ['-m', 'pip', '--version']),
    debian: ['python3-pip'],
    elsewhere: 'install Python 3 with pip',
  },
];

/**
 * The words that run apt-get as root without asking for a password, if there are any.
 * @returns {string[] | undefined}
 */
function aptGet() {
  if (!which('apt-get')) return undefined;
  const command = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get'];
  if (process.getuid?.() === 0) return command;
  return output('sudo', ['-n', 'true']) === undefined ? undefined : ['sudo', '-n', ...command];
}

/** @param {Need[]} needs */
export function ensureSystem(needs) {
  const missing = () => needs.filter((need) => !need.isPresent());
  const packages = missing().flatMap((need) => need.debian);
  if (packages.length === 0) return;

  const [program, ...words] = aptGet() ?? [];
  if (program) {
    console.log(`Installing ${packages.join(', ')}`);
    // One unreachable package source must not stop the installation from the others.
    output(program, [...words, 'update']);
    run(program, [...words, 'install', '--yes', '--no-install-recommends', ...packages]);
  }
  if (missing().length === 0) return;
  fail(
    [
      'these are missing:',
      ...missing().map((need) => `  - ${need.what}: ${need.elsewhere}`),
      `On Debian or Ubuntu: sudo apt-get install ${missing()
        .flatMap((need) => need.debian)
        .join(' ')}`,
    ].join('\n'),
  );
}
