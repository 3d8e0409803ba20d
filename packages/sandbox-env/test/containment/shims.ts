const crlf = (...lines: string[]): string => `${lines.join("\r\n")}\r\n`;

const NPM_HEAD = [
  "@ECHO off",
  "GOTO start",
  ":find_dp0",
  "SET dp0=%~dp0",
  "EXIT /b",
  ":start",
  "SETLOCAL",
  "CALL :find_dp0",
];

/** The `.cmd` files that package managers write for a target, given as a path from the shim's folder. */
export const SHIMS = {
  npm: (target: string, interpreter = "node"): string =>
    crlf(
      ...NPM_HEAD,
      "",
      `IF EXIST "%dp0%\\${interpreter}.exe" (`,
      `  SET "_prog=%dp0%\\${interpreter}.exe"`,
      ") ELSE (",
      `  SET "_prog=${interpreter}"`,
      "  SET PATHEXT=%PATHEXT:;.JS;=;%",
      ")",
      "",
      `endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%"  "%dp0%\\${target}" %*`,
    ),
  npmNative: (target: string): string => crlf(...NPM_HEAD, `"%dp0%\\${target}"   %*`),
  pnpm: (target: string): string =>
    crlf(
      "@SETLOCAL",
      "@IF NOT DEFINED NODE_PATH (",
      '  @SET "NODE_PATH=C:\\store\\node_modules"',
      ") ELSE (",
      '  @SET "NODE_PATH=C:\\store\\node_modules;%NODE_PATH%"',
      ")",
      '@IF EXIST "%~dp0\\node.exe" (',
      `  "%~dp0\\node.exe"  "%~dp0\\${target}" %*`,
      ") ELSE (",
      "  @SET PATHEXT=%PATHEXT:;.JS;=;%",
      `  node  "%~dp0\\${target}" %*`,
      ")",
    ),
};
