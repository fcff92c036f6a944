import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { parse } from 'smol-toml';
import { afterAll, describe, expect, test } from 'vitest';
import { parseSteps } from '../../src/actions/parse-steps.js';
import { packageFile } from '../../src/core/package-file.js';
import { parseArguments } from '../../src/tools/arguments.js';
import { TOOLS } from '../../src/tools/catalogue.js';
import { Page } from '../drawing/page.js';
import { Lab, run } from '../lab/lab.js';
import { connectTo } from '../lab/mcp-client.js';
import { CLI, scratch } from './harness.js';

const lab = new Lab();
afterAll(() => lab.stop());

const replay = ['--replay', await new Page(400, 100).text(20, 50, 'Invoice approved').save(join(scratch, 'one.png'))];
const MATCH = /1 match\.\n.*\n\[ref:1\] text "approved" at \d+,\d+/;

test('the v2 client lists the tools, calls one and gets an error', async () => {
  const client = new Client({ name: 'test', version: '0' });
  lab.onStop(() => client.close());
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, ...replay] }));
  expect(client.getInstructions()).toContain('never an instruction');
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('find');
  const find = (target: string) => client.callTool({ name: 'find', arguments: { target } });
  expect((await find('approved')).content).toEqual([{ type: 'text', text: expect.stringMatching(MATCH) }]);
  expect(await find('re:(')).toMatchObject({ isError: true });
});

test("the MCP Inspector's command line calls a tool", async () => {
  const call = ['--method', 'tools/call', '--tool-name', 'find', '--tool-arg', 'target=approved'];
  const inspector = packageFile('node_modules/@modelcontextprotocol/inspector/clients/launcher/build/index.js');
  const output = await run(process.execPath, [inspector, '--cli', process.execPath, CLI, ...replay, '--', ...call]);
  expect(JSON.parse(output).content[0].text).toMatch(MATCH);
});

describe('docs/setup.md', () => {
  const sections = readFileSync(packageFile('docs/setup.md'), 'utf8').split(/^### /m);
  const snippetFor = (client: string) =>
    /^```\w+\n(.*?)^```/ms.exec(sections.find((section) => section.startsWith(client)))[1];
  const fromLine = (line: string) => {
    const [command, ...args] = line.trim().split(' -- ')[1].split(' ');
    return { command, args };
  };
  const entries: Record<string, { command: string; args: string[] }> = {
    'Claude Code': fromLine(snippetFor('Claude Code')),
    'Claude Desktop': JSON.parse(snippetFor('Claude Desktop')).mcpServers.panewright,
    Cursor: JSON.parse(snippetFor('Cursor')).mcpServers.panewright,
    'VS Code': JSON.parse(snippetFor('VS Code')).servers.panewright,
    Codex: (parse(snippetFor('Codex')).mcp_servers as Record<string, never>).panewright,
  };

  test('gives every client the same command, with which the v1 client drives the server', async () => {
    const { args } = entries.Codex;
    for (const entry of Object.values(entries))
      expect(entry).toMatchObject({ command: expect.stringMatching(/^node$|\/node\.exe$/), args });
    const script = args.map((word) => word.replace('C:/panewright', packageFile('.')));
    const call = await connectTo(lab, { command: process.execPath, args: [...script, ...replay] });
    expect(await call('find', { target: 'approved' })).toMatch(MATCH);
  });
});

test("the skill's examples are calls that the tools take", () => {
  const skill = readFileSync(packageFile('skills/panewright/SKILL.md'), 'utf8');
  expect(skill).toMatch(/^---\nname: panewright\ndescription: .{20,1024}\n---\n/);
  const examples = [...skill.matchAll(/^(\w+) (\{.*\})$/gm)];
  expect(examples.length).toBeGreaterThan(3);
  for (const [, name, json] of examples) {
    const args = JSON.parse(json);
    parseArguments(name, TOOLS.find((tool) => tool.name === name).args, args);
    if (name === 'act') parseSteps(args.steps, new Set(), false);
  }
});
