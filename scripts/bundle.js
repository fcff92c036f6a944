// Packs the built package for Claude Desktop on Windows: node scripts/bundle.js [FILE.mcpb]
import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { packExtension } from '@anthropic-ai/mcpb';

const { name, version, description, license, engines, files } = JSON.parse(readFileSync('package.json', 'utf8'));

const manifest = {
  manifest_version: '0.3',
  name,
  display_name: 'Panewright',
  version,
  description,
  license,
  author: { name: 'The Panewright authors' },
  compatibility: { platforms: ['win32'], runtimes: { node: engines.node } },
  tools_generated: true,
  server: {
    type: 'node',
    entry_point: 'bundle-start.js',
    mcp_config: {
      // For plain `node` the app takes its built-in one, which cannot start the child processes that capture and input need.
      command: 'node.exe',
      args: [
        '${__dirname}${/}bundle-start.js',
        '--input=${user_config.allow_input}',
        '--programs=${user_config.allowed_apps}',
      ],
    },
  },
  user_config: {
    allow_input: {
      type: 'boolean',
      title: 'Allow keys and clicks',
      description: 'When off, windows are only read. Ctrl+Alt+Shift+X stops all input at any time.',
      default: false,
    },
    allowed_apps: {
      type: 'string',
      title: 'Allowed apps',
      description: 'Programs that may be seen besides remote desktops, such as: notepad, excel. * allows all.',
      default: '',
    },
  },
};

const outputPath = resolve(process.argv[2] ?? `${name}-${version}.mcpb`);
const folder = mkdtempSync(join(tmpdir(), 'panewright-bundle-'));
try {
  for (const file of [...files, 'package.json', 'package-lock.json', 'README.md', 'LICENSE'])
    cpSync(file, join(folder, file), { recursive: true });
  cpSync('scripts/bundle-start.js', join(folder, manifest.server.entry_point));
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest, null, 2));
  execSync('npm ci --omit=dev --os=win32 --cpu=x64 --ignore-scripts --prefer-offline --no-audit --no-fund', {
    cwd: folder,
    stdio: 'inherit',
  });
  // It checks the manifest against the schema first, and says what is wrong.
  if (await packExtension({ extensionPath: folder, outputPath, silent: true })) console.log(outputPath);
  else process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
