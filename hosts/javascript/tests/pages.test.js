// HTML files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Project, scripted } from "./project.js";

const page = (html, others = {}) => new Project({ "ui/page.html": html, ...others });

test("Scripts run in order in one scope, with no DOM", () => {
    const html = `
        <script>var total = 1; let step = 2; function grow() { total += step; loose = 5 }</script>
        <script src="../lib/a%20b.js?v=1#top">print("ignored")</script>
        <script type="module">
            import { Tags } from "troupe"; import { ten } from "../lib/ten.js";
            const mine = ten; step = mine; grow();
        </script>
        <script type="module">import { Tags } from "troupe"; const mine = 0;</script>
        <script>
            var total = total || 0;
            function on_start() { grow(); print(total, loose, helper(), typeof document) }
        </script>`;
    const others = {
        "lib/a b.js": '"use strict"; grow(); const helper = () => total',
        "lib/ten.js": "export const ten = 10",
    };

    assert.deepEqual(page(html, others).prints(), ["23 5 23 undefined"]);
});

test("Each instance of a page has its own variables and properties", () => {
    const html = `<script>var count = 0, step = 1</script>
        <script type=module>export function on_update() { print(count += step) }</script>`;
    const entities = [scripted("a", "hud.HTM", { step: 10 }), scripted("b", "hud.HTM")];

    assert.deepEqual(new Project({ "hud.HTM": html }, { entities }).prints(2), [
        "10",
        "1",
        "20",
        "2",
    ]);
});

test("Only what a browser would run is run", () => {
    const html = `<?xml version="1.0"?><!DOCTYPE html>
        <!-- <script>print("comment")</script> -->
        <!--><ScRiPt>print(1)</sCrIpT >
        <!-- a --!><script type="">print(2)</script>
        <title><script>print("title")</script></title>
        <textarea></textareas><script>print("textarea")</script></TEXTAREA>
        <style>/* <script>print("style")</script> */</style>
        <noscript><script>print("noscript")</script></noscript>
        <template><template></template><script>print("template")</script></template>
        <p title='<script>print("attribute")</script>' onclick="print('handler')">1 < 2 <3</p>
        <script type="application/json">{"a": "<b>"}</script>
        <script type="text/template"><p>not code</p></script>
        <script type="importmap">{}</script>
        <script type="text/javascript; charset=utf-8">print("parameters")</script>
        <script language="vbscript">print("basic")</script>
        <script nomodule>print("legacy")</script>
        <scripts>print("another element")</scripts>
        <script data-x="a>b" TYPE=" Text/JavaScript " type="text/plain">print(3)</script>
        <script/>print("4</scripts> &amp; <\\/script>")</script>
        <script><!--
            print(5, "<script></script>")
        //--></script>
        <script
            type = 'MODULE' nomodule>print(6)</script
        >
        <plaintext><script>print("plaintext")</script>`;

    assert.deepEqual(page(html).prints(), [
        ...["1", "2", "3", "4</scripts> &amp; </script>", "5 <script></script>", "6"],
    ]);
});

test("A page with no script does nothing", () => {
    for (const html of ["", "<p>Score", "<", "<!--", "<a href='", "</", "<style>"]) {
        assert.deepEqual(page(html).prints(1), []);
    }
});

for (const [html, words] of [
    ["<p>\n<script>1</script>\n<script\n>\nnull.x</script>", "ui/page.html:5.* TypeError"],
    ["<p>\r\n\r<script type=module>\nthrow 1</script>", "ui/page.html:4.* 1"],
    ["<script>{</script>\n<script>}</script>", "ui/page.html:1.* SyntaxError"],
    ["\n<script src=bad.js></script>", "ui/bad.js:3.* bad"],
    ["\n<script src=absent.js></script>", "ui/page.html:2.* no JavaScript file 'ui/absent.js'"],
    ["\n<script src=../../x.js></script>", "ui/page.html:2.* outside the project"],
    ["\n<script src=https://a.invalid/x.js></script>", "ui/page.html:2.* outside the project"],
    ["\n<script src=//example.invalid/x.js></script>", "ui/page.html:2.* outside the project"],
    ["\n\n<script>print(1)", "ui/page.html:3.* has no </script>"],
    ["<script></script>".repeat(1025), "ui/page.html:1.* at most 1024 scripts"],
]) {
    test(`An error is at its true line: ${JSON.stringify(html.slice(0, 60))}`, () => {
        const { status, errors } = page(html, { "ui/bad.js": "\n\nthrow 'bad'" }).run();

        assert.match(errors, new RegExp(`^${words}`));
        assert.equal(status, 1);
    });
}
