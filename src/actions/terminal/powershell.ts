import { LABEL, MOST_OUTPUT, RESERVED_ROWS, rulerRow, SPECIMEN_STRIDE, SPECIMEN_WIDTH, SUM_LENGTH } from './format.js';
import { base64, FILE_EXISTS, type Shell } from './shell.js';

const PROMPT = 'pwsh> ';
/** A prime under which the setup's sum stays a 32-bit number. */
const MODULUS = 16_777_213;

/** PowerShell takes curly quotes for straight ones. */
const quoted = (text: string): string => `'${text.replace(/['‘-‛]/g, '$&$&')}'`;

/** Every character is typed, hence the short names. It keeps to what Windows PowerShell 5.1 has. */
const HELPER = [
  // Turns, runs, exit code, output, the page's start and kind, and the lines of a command that runs.
  "$_w=@{n=0;j=0;x=0;t='';f=0;m=1;o=$null};",
  // A prediction would stand in the echo.
  'try{Set-PSReadLineOption -PredictionSource None}catch{};',
  'function _pu($t){,[Text.Encoding]::UTF8.GetBytes($t)};function _px($b){[BitConverter]::ToString($b)};',
  'function _ph($t,$n){((_px([Security.Cryptography.SHA256]::Create().ComputeHash((_pu "$t`n"))))',
  "-replace'-').ToLower().Remove($n)};",
  'function pwp{$_w.f,$_w.m=$args};',
  // Until the command ends, its exit code is that of Ctrl+C.
  'function pw{$_w.o=[Collections.ArrayList]@();$_w.x=130;$_w.k=$true;$LASTEXITCODE=0;',
  '$_w.c=[uri]::UnescapeDataString($args[0]);',
  // It is parsed alone first, so that a syntax error quotes nothing of ours.
  '.{try{$null=[scriptblock]::Create($_w.c);.([scriptblock]::Create($_w.c+"`n`n"+\'$_w.k=$?\'))}',
  'catch{$_w.k=$LASTEXITCODE=0;$_}}*>&1|',
  '%{if($_-is[Management.Automation.ErrorRecord]){"$_"}else{$_}}|Out-String -Stream -Width 200|%{$null=$_w.o.Add("$_`n")};',
  // In 5.1 a program that only writes to its error stream counts as failed.
  "$_w.x=if($_w.k){0}elseif($LASTEXITCODE){$LASTEXITCODE}else{[int]!($Error-and$Error[0].FullyQualifiedErrorId-like'NativeCommandE*')}};",
  "function prompt{$w=$_w;$z=$Host.UI.RawUI.WindowSize;$c=$z.Width-1;$e=[char]27;$p=$v='';",
  `if($null-ne$w.o){$w.t=[regex]::Replace((-join$w.o-replace'(?s)^(.{${MOST_OUTPUT + 1}}).+','$1'),'[^ -$&-~]+',`,
  "{'%'+(_px(_pu $args[0].Value))-replace'-','%'});$w.o=$null;$w.j++;$w.f=0;$w.m=1};",
  `if($w.m){$v=$p=$w.t.Substring($w.f,[Math]::Min($w.t.Length-$w.f,[Math]::Floor($c*($z.Height-${RESERVED_ROWS})/$w.m)));`,
  "if($w.m-1){$v=(_px(_pu $p)).ToLower()-replace'-'};",
  // Line feeds keep what was on the screen in the scrollback, as clearing it would not.
  '$v="`n"*$z.Height+"$e[H"+($v-replace".{1,$c}","`$0`n")};',
  `$s=(++$w.n),$w.j,$w.x,$w.t.Length,$w.f,$w.m,$z.Width,$z.Height,(_ph $w.t ${SUM_LENGTH.output}),(_ph $p ${SUM_LENGTH.page})-join' ';`,
  `$g=-join(0..93|%{[char](33+$_*${SPECIMEN_STRIDE}%94)});$w.m=0;`,
  // Write-Host drops reverse video where colours are turned off.
  `[Console]::WriteLine("$v$e[m\`n${rulerRow('$e[7m', '$e[m')}$($g.Insert(${SPECIMEN_WIDTH},"\`n${LABEL}"))\`n$s $(_ph $s ${SUM_LENGTH.status})");`,
  `'${PROMPT}'}`,
].join('');

const helperSum = Buffer.from(HELPER).reduce((sum, code) => (sum * 31 + code) % MODULUS, 0);

export const POWERSHELL: Shell = {
  prompt: PROMPT,
  setup: `$_pb={${HELPER}};if(&{$h=0;[char[]]"$_pb"|%{$h=($h*31+$_)%${MODULUS}};$h-eq${helperSum}}){. $_pb}`,
  run: '. pw',
  buffer: '$_pb',
  putFile: (path, content, overwrite) =>
    [
      `&{$p=[IO.Path]::Combine($PWD.ProviderPath,${quoted(path)});`,
      overwrite ? '' : `if(Test-Path -LiteralPath $p){return "${FILE_EXISTS}"};`,
      `[IO.File]::WriteAllBytes($p,[Convert]::FromBase64String("${base64(content)}"));`,
      '(Get-FileHash -LiteralPath $p).Hash}',
    ].join(''),
};
