# Templates for programs.py, by language. `|` separates lines, and a line `%` stands for an indented body of statements.
astro:
  step: "  "
  comment: <!-- note -->
  head: "---|const a = 1;|---"
  definitions: ["<main>|%|</main>", "<Card|  n={a}>|%|</Card>", "<style>|  p { top: 0 }|</style>"]
  statements: ["<p>{a}</p>", text, "<Icon />", "<ul>|%|</ul>", "{a && (|  <b>c</b>|)}"]
bash:
  step: "  "
  comment: "# note"
  definitions: ["f() {|%|}", "cat <<E|text|E", "if a; then|%|fi"]
  statements: [a, b=1, 'c \|  -d', "if a; then|%|else|%|fi", "for i in 1; do|%|done", "(|%|)"]
c:
  step: "  "
  comment: /* note */
  definitions: ["void f() {|%|}", "int g(void)|{|%|}", "struct s {|  int a;|};", "#define A 1", "#if A|int a;|#endif"]
  statements: &c ["a();", "b = 1;", "c(|  1,|  2|);", "if (a) {|%|}", "if (a) {|%|} else {|%|}", "while (b) {|%|}"]
clojure:
  step: "  "
  comment: "; note"
  definitions: ["(defn f [a]|%|)", "(ns p|  (:require [q]))", "^:mark|(def m|  {:a 1|   :b 2})"]
  statements: [(a), (b 1 1), "[1| 2]", "(when a|%|)", "(let [b 1]|%|  b)"]
cmake:
  step: "  "
  comment: "# note"
  definitions: ["function(f)|%|endfunction()", "if(A)|%|endif()", project(p)]
  statements: [a(), set(B 1), "c(|  x|  y|)", "if(A)|%|else()|%|endif()", "foreach(i 1 2)|%|endforeach()"]
cpp:
  step: "  "
  comment: // note
  definitions:
    ["void f() {|%|}", "template <class T>|T g() {|%|}", "class A {|public:|void m() {|%|}|};", "namespace n {|int a;|}"]
  statements: ["a();", "auto b = 1;", "c(|  1,|  2|);", "if (a) {|%|}", "for (auto i : a) {|%|}", "run([&] {|%|});"]
csharp:
  step: "    "
  comment: // note
  definitions: ["class A|{|void F()|{|%|}|}", "class B {|[Mark]|[Size(1)]|void G() {|%|}|}", using System;]
  statements: *c
css:
  step: "  "
  comment: /* note */
  definitions: ["a {|%|}", "b,|i {|%|}", "@media print {|p {|%|}|}"]
  statements: ["top: 0;", "color: red;", "&:hover {|%|}"]
dart:
  step: "  "
  comment: // note
  definitions: ["void f() {|%|}", "class A {|@override|void m() {|%|}|}", "import 'a.dart';"]
  statements: *c
diff:
  step: ""
  comment: "# note"
  definitions: ["diff --git a/f b/f|--- a/f|+++ b/f|@@ -1,2 +1,2 @@|%"]
  statements: [" a", "-b|+c", "+d", "@@ -5 +5 @@|%"]
dockerfile:
  step: ""
  comment: "# note"
  definitions: ["FROM scratch|%", "FROM base AS build|%"]
  statements: [RUN a, COPY a a, 'RUN a \|  && b', 'ENV A=1 \|    B=2', 'CMD ["a", \|  "b"]']
elisp:
  step: "  "
  comment: "; note"
  definitions: ["(defun f (a)|%|)", "(defvar m|  '(1|    2))"]
  statements: [(a), (setq b 1), "(when a|%|)", "(let ((b 1))|%|  b)"]
elixir:
  step: "  "
  comment: "# note"
  definitions: ["defmodule A do|@doc false|def f(a) do|%|end|end", "def g do|%|end", import B]
  statements: [a(), b = 1, "c = [|  1,|  2|]", "if a do|%|end", "if a do|%|else|%|end", "run(fn ->|%|end)"]
erlang:
  step: "    "
  comment: "% note"
  definitions: ["f(A) ->|%|    A.", "g(0) ->|    0;|g(N) ->|%|    N.", "-record(r, {|    a,|    b|}).", -module(m).]
  statements: ["a(),", "B = 1,", "C = [|    1|],", "begin|%|    ok|end,", "case a() of|1 ->|%|    ok|end,"]
fortran:
  step: "  "
  comment: "! note"
  definitions: ["subroutine f(a)|%|end subroutine", "program p|%|end program", "module m|  integer :: a|end module"]
  statements: [call a(1), b = 1, "c = 1 + &|  2", "if (a) then|%|else|%|end if", "do i = 1, 2|%|end do"]
go:
  step: "\t"
  comment: // note
  definitions: ["func f() {|%|}", "type S struct {|\ta int|}", "import (|\t\"os\"|)", package p]
  statements: [a(), "b := 1", "if a {|%|}", "if a {|%|} else {|%|}", "for {|%|}", "go func() {|%|}()"]
graphql:
  step: "  "
  comment: "# note"
  definitions: ["query Q {|%|}", "fragment F on T {|%|}", "type T {|  a: Int|}"]
  statements: [a, "b(n: 1)", "c(|  n: 1|)", "d {|%|}", "... on T {|%|}"]
haskell:
  step: "  "
  comment: -- note
  definitions: ["f a = do|%", "g :: IO ()|g = do|%", "data R = R|  { a :: Int|  }"]
  statements: [a, b 1 1, "c <- d|  [ 1|  ]", "when a $ do|%"]
hcl:
  step: "  "
  comment: "# note"
  definitions: ['resource "r" "n" {|%|}', "locals {|%|}"]
  statements: [a = 1, b = f(c), "c = [|  1,|]", "d {|%|}", "e = <<T|text|T"]
html:
  step: "  "
  comment: <!-- note -->
  definitions: ["<div>|%|</div>", <!doctype html>, "<script>|  a();|</script>"]
  statements: [<p>a</p>, text, <br>, '<a|  href="b">c</a>', "<ul>|%|</ul>", "<li>|%"]
ini:
  step: ""
  comment: "; note"
  definitions: ["[s]|%", "[t u]|%"]
  statements: [a = 1, b=two words, "c ="]
java:
  step: "  "
  comment: // note
  definitions: ["class A {|void f() {|%|}|}", "class B {|@Override|@Size(1)|void g() {|%|}|}", import a.B;]
  statements: *c
javascript:
  step: "  "
  comment: // note
  definitions:
    - &function "function f() {|%|}"
    - &object "const o = {|  k: [|    1,|  ],|};"
    - &documented "/**| * Doc.| */|let d;"
    - &class "class A {|@mark|m() {|%|}|@one|@two|n() {}|}"
  statements: &javascript
    ["a();", "b = 1;", "c(|  1,|  2|);", "if (a) {|%|}", "if (a) {|%|} else {|%|}", "while (b) {|%|}",
     "run(() => {|%|});", "try {|%|} catch (e) {|%|}", "switch (a) {|case 1:|%|}"]
json:
  step: "  "
  comment: // note
  definitions: ['{|%|  "z": 0|}']
  statements: ['"a": 1,', '"b": [|  1,|  2|],', '"c": {|%|  "z": 0|},']
julia:
  step: "    "
  comment: "# note"
  definitions: ["function f(a)|%|end", "@mark function g()|%|end", "struct S|    a::Int|end", using P]
  statements: [a(), b = 1, "c = [|    1,|]", "if a|%|else|%|end", "for i in a|%|end"]
just:
  step: "    "
  comment: "# note"
  definitions: ["build:|%", "[private]|test n: build|%", 'v := "1"']
  statements: [a, "@b {{v}}", 'c \|  -d']
kotlin:
  step: "    "
  comment: // note
  definitions: ["fun f() {|%|}", "class A {|@Mark|fun m() {|%|}|}", "data class D(|    val a: Int,|)"]
  statements: [a(), val b = 1, "c(|    1,|)", "if (a) {|%|} else {|%|}", "run {|%|}", "when (a) {|1 -> {|%|}|}"]
lua:
  step: "  "
  comment: -- note
  definitions: ["function f(a)|%|end", "local function g()|%|end", "s = [[|text|]]"]
  statements: [a(), local b = 1, "c = {|  1,|}", "if a then|%|else|%|end", "run(function()|%|end)"]
make:
  step: "\t"
  comment: "# note"
  definitions: ["all: a|%", "a b:|%", "V = 1 \\|  2", "ifdef V|W = 1|endif", "define D|text|endef"]
  statements: [a, "@b $(V)", 'c \|  -d']
markdown:
  step: ""
  comment: <!-- note -->
  definitions: ["# A||%", "## B|%", "### C||%|", "D|===|%"]
  statements: [text, "two|lines|", "- a|  - b|- c|", "```|# no|```", "> a|> b|", "1. a|2. b"]
nix:
  step: "  "
  comment: "# note"
  definitions: ["{|%|}", "{ p }:|let|%|in {|%|}"]
  statements: [a = 1;, b = f c;, "c = [|  1|];", "d = {|%|};", "e = ''|  text|'';"]
objc:
  step: "  "
  comment: // note
  definitions: ["@implementation A|- (void)m {|%|}|@end", "@interface A : B|- (void)m;|@end", "void f() {|%|}"]
  statements: ["[a b];", "b = 1;", "[a c:1|   d:2];", "if (a) {|%|}", "run(^{|%|});"]
ocaml:
  step: "  "
  comment: (* note *)
  definitions: ["let f a =|%|  a", "module M = struct|  let a = 1|end", "type r = {|  a : int;|}"]
  statements: [a ();, let b = 1 in, "c [|  1;|];", "if a then begin|%|  ()|end;", "for i = 1 to 2 do|%|  ()|done;"]
odin:
  step: "\t"
  comment: // note
  definitions: ["f :: proc() {|%|}", "@(test)|g :: proc() {|%|}", "S :: struct {|\ta: int,|}"]
  statements: [a(), "b := 1", "c(|\t1,|)", "if a {|%|} else {|%|}", "for {|%|}"]
php:
  step: "    "
  comment: // note
  head: <?php
  definitions: ["function f() {|%|}", "class A|{|#[Mark]|public function m()|{|%|}|}", use B;]
  statements: ["a();", "$b = 1;", "$c = [|    1,|];", "if ($a) {|%|} else {|%|}", "run(function () {|%|});"]
powershell:
  step: "    "
  comment: "# note"
  definitions: ["function F {|%|}", "class A {|    [int]$b|}"]
  statements: [Get-A b, $b = 1, "$c = @{|    k = 1|}", "if ($a) {|%|} else {|%|}", "foreach ($i in $a) {|%|}"]
proto:
  step: "  "
  comment: // note
  head: syntax = "proto3";
  definitions: ["message M {|%|}", "service S {|  rpc F(M) returns (M);|}"]
  statements: [int32 a = 1;, repeated string b = 2;, "enum E {|  X = 0;|}", "message N {|%|}"]
python:
  step: "    "
  comment: "# note"
  definitions: ["def f():|%", "@mark|def g(a):|%", "@one|@two(1)|class A:|%", 'S = """|text|"""', import os]
  statements: [a(), b = 1, "c = [|    1,|]", "if a:|%", "if a:|%|else:|%", "@mark|def m(self):|%", "for i in a:|%"]
r:
  step: "  "
  comment: "# note"
  definitions: ["f <- function(a) {|%|}", library(p)]
  statements: [a(), b <- 1, "c <- list(|  1,|  2|)", "if (a) {|%|} else {|%|}", "for (i in a) {|%|}"]
regex:
  step: ""
  comment: "(?:note)"
  definitions: ["(a+)b", "^[a-c]{2}$", "(?<n>a)\\d"]
  statements: [a*, (b)]
ruby:
  step: "  "
  comment: "# note"
  definitions: ["def f|%|end", "class A|%|end", "s = <<~T|  text|T"]
  statements: [a, b = 1, "c = [|  1,|]", "if a|%|end", "if a|%|else|%|end", "a.each do|%|end"]
rust:
  step: "    "
  comment: // note
  definitions: ["fn f() {|%|}", "#[test]|fn g() {|%|}", "/// Doc.|#[derive(A)]|struct S {|    a: u8,|}", "#![a]"]
  statements: ["a();", let b = 1;, "let c = [|    1,|];", "if a {|%|}", "if a {|%|} else {|%|}", "loop {|%|}"]
scala:
  step: "  "
  comment: // note
  definitions: ["object A {|%|}", "@mark|def f(a: Int) = {|%|}", "class B:|%", import p.Q]
  statements: [a(), val b = 1, "c(|  1,|  2|)", "if (a) {|%|} else {|%|}", "a match {|case 1 =>|%|}"]
solidity:
  step: "    "
  comment: // note
  definitions: ["contract A {|function f() public {|%|}|}", "struct S {|    uint a;|}", "function g() {|%|}"]
  statements: *c
sql:
  step: "  "
  comment: -- note
  definitions: ["CREATE TABLE t (|  a INT,|  b TEXT|);", "SELECT|%|  z|FROM t|WHERE a = 1;", DROP TABLE t;]
  statements: ["a,", "f(b) AS c,", "CASE|  WHEN a THEN 1|END,", "(SELECT|%|  z|),"]
starlark:
  step: "    "
  comment: "# note"
  definitions: ["def f(ctx):|%", 'rule(|    name = "a",|)', 'load("p", "q")']
  statements: [a(), b = 1, "c = [|    1,|]", "if a:|%|else:|%", "for i in a:|%"]
svelte:
  step: "  "
  comment: <!-- note -->
  definitions: ["<main>|%|</main>", "<script>|  let a;|</script>", "{#if a}|%|{:else}|%|{/if}"]
  statements: ["<p>{a}</p>", text, "<Icon|  n={a} />", "<ul>|%|</ul>", "{#each a as b}|%|{/each}"]
swift:
  step: "    "
  comment: // note
  definitions: ["func f() {|%|}", "struct A {|@Mark|func m() {|%|}|}", import P]
  statements: [a(), let b = 1, "c(|    1,|    2|)", "if a {|%|} else {|%|}", "Group {|%|}", "guard a else {|%|}"]
tlaplus:
  step: "  "
  comment: \* note
  definitions: ["Init ==|%", "Next(a) ==|%", "VARIABLES a,|  b"]
  statements: ['/\ a = 1', '/\ F(b)', '/\ c = <<|     1|   >>', '/\ \A i \in a :|%']
toml:
  step: ""
  comment: "# note"
  definitions: ["[t]|%", "[[u.v]]|%"]
  statements: [a = 1, "b = [|  1,|]", 'c = """|text|"""']
tsx:
  step: "  "
  comment: // note
  definitions: [*function, *object, *class, "const C = () => (|  <p>|    <b>{a}</b>|  </p>|);"]
  statements: *javascript
typescript:
  step: "\t"
  comment: // note
  definitions: [*function, *object, *documented, *class, "interface I {|\ta: 1;|}"]
  statements: *javascript
verilog:
  step: "  "
  comment: // note
  definitions: ["module m;|initial begin|%|end|endmodule", "module n(|  input a|);|always @(a) begin|%|end|endmodule"]
  statements: ["b = 1;", "a <= b;", "$c(|  1,|  2|);", "if (a) begin|%|end", "case (a)|1: begin|%|end|endcase"]
vue:
  step: "  "
  comment: <!-- note -->
  definitions: ["<template>|%|</template>", "<script setup>|  a();|</script>", "<style>|  p { top: 0 }|</style>"]
  statements: ["<p>{{ a }}</p>", text, '<Icon|  :n="a" />', '<ul v-if="a">|%|</ul>']
xml:
  step: "  "
  comment: <!-- note -->
  definitions: ["<root>|%|</root>"]
  statements: [<a>1</a>, text, <b/>, '<c|  n="1"/>', "<d>|%|</d>", "<![CDATA[|text|]]>"]
yaml:
  step: "  "
  comment: "# note"
  definitions: ["top:|%", "name: a", "list:|  - a|  - b: 1|    c: 2", "---"]
  statements: ["a: 1", "b: [|  1|  ]", "c: >|  text", "d:|%"]
zig:
  step: "    "
  comment: // note
  definitions: ["fn f() void {|%|}", 'test "t" {|%|}', "const S = struct {|    a: u8,|};"]
  statements: *c
