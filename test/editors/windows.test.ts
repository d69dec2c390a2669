import { expect, test } from "vitest";
import { resolveOnWindows } from "../../editors/vscode/src/windows.js";

const npmShim = (script) =>
  `@ECHO off\r\nIF EXIST "%dp0%\\node.exe" (\r\n  SET "_prog=%dp0%\\node.exe"\r\n)\r\n"%_prog%"  "%dp0%\\${script}" %*\r\n`;

const FILES = {
  "C:\\R&D 100%\\npm\\skillpin.cmd": npmShim("node_modules\\skillpin\\dist\\cli.js"),
  "C:\\app\\node_modules\\.bin\\skillpin.cmd": npmShim("..\\skillpin\\dist\\cli.js"),
  "C:\\pnpm\\skillpin.cmd": '"%~dp0\\node.exe"  "%~dp0\\global\\skillpin\\dist\\cli.js" %*',
  "C:\\tools\\skillpin.exe": "",
  "C:\\own\\skillpin.cmd": "@other %*",
  "skillpin.exe": "",
  "bin\\skillpin.exe": "",
};
const disk = { exists: (path) => path in FILES, read: (path) => FILES[path] };

test.each([
  ["skillpin", '"C:\\R&D 100%\\npm"', "C:\\R&D 100%\\npm\\node_modules\\skillpin\\dist\\cli.js"],
  ["skillpin.cmd", "C:\\tools;C:\\pnpm", "C:\\pnpm\\global\\skillpin\\dist\\cli.js"],
  ["skillpin", "C:\\none;C:\\tools;C:\\pnpm", "C:\\tools\\skillpin.exe"],
  ["C:\\app\\node_modules\\.bin\\skillpin", "", "C:\\app\\node_modules\\skillpin\\dist\\cli.js"],
])("%s with the PATH %s starts %s, and no shell", (command, searchPath, started) => {
  expect(resolveOnWindows(command, searchPath, disk)).toBe(started);
});

test("a program in the working folder is never taken", () => {
  expect(() => resolveOnWindows("skillpin", ";.;bin", disk)).toThrow("no program named skillpin");
});

test("a batch file that is no shim is refused with advice", () => {
  expect(() => resolveOnWindows("skillpin", "C:\\own", disk)).toThrow("Set skillpin.path");
});
