import { sha256 } from './encoding.js';
import { LABEL, MOST_OUTPUT, RESERVED_ROWS, rulerRow, SPECIMEN_STRIDE, SPECIMEN_WIDTH, SUM_LENGTH } from './format.js';
import { base64, FILE_EXISTS, type Shell } from './shell.js';

const PROMPT = 'bash> ';

const quoted = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/** Every character is typed, hence the short names. A backslash before a program's name passes over any alias. */
const HELPER = [
  // Turns, runs, exit code, output, the page's start and kind, whether a command runs, and where programs are.
  '_pn=0 _pj=0 _px=0 _pt= _pf=0 _pm=1 _pr= _pq=$PATH;',
  `_pg=$(awk "BEGIN{for(;i<94;i++)printf\\"%c\\",33+i*${SPECIMEN_STRIDE}%94}");`,
  '_ph(){ sha256sum<<<"$1";};_ps=$(_ph "");',
  // The output goes to a file that has no name, so that a job left in the background does not hold up the prompt.
  '_pa(){ local f PATH=$_pq;IFS= read -r f<&63;',
  String.raw`f=${'$'}{f//\\/\\\\};printf -v _pc %b "${'$'}{f//%/\\x}";`,
  'f=$(mktemp)&&exec 61>>"$f" 62<"$f"&&\\rm "$f"&&_pr=1&&',
  // An unmatched quote in eval leaves the parser of bash 5.2 unable to read the next line.
  '"$BASH" -O extglob -nc -- "$_pc" 2>&61;};',
  // In a function, declare and return would not mean what they do at the prompt.
  'alias pw="{ _pa&&eval \\"\\$_pc\\" </dev/null >&61 2>&1;} 63<<<";',
  'pwp(){ _pf=$1 _pm=$2;};',
  // The prompt collects the output, and so does that after Ctrl+C too. A script's options must not outlast it.
  '_pp(){ { local x=$? c=$((COLUMNS-1)) p= h s PATH=$_pq;set +euvx;} 2>/dev/null;',
  'if [ "$_pr" ];then _px=$x _pr= _pf=0 _pm=1 _pj=$((_pj+1));',
  `_pt=$(head -c${MOST_OUTPUT + 1}<&62|od -An -v -tu1|`,
  String.raw`awk "{for(i=1;i<=NF;i++){b=\$i+0;printf((b<32||b>126||b==37)?\"%%%02X\":\"%c\",b)}}");`,
  'exec 61>&- 62<&-;_ps=$(_ph "$_pt");fi;',
  `((_pm))&&p=\${_pt:_pf:c*(LINES-${RESERVED_ROWS})/_pm};h=$(_ph "$p");`,
  String.raw`((_pm>1))&&p=$(printf %s "$p"|od -An -v -tx1|tr -d " \n");`,
  // Line feeds keep what was on the screen in the scrollback, as clearing it would not.
  '((_pm))&&printf -v s %${LINES}s&&printf -v p "${s// /\\\\n}\\e[H%s\\n" "$(fold -w$c<<<"$p")";',
  `s="$((++_pn)) $_pj $_px \${#_pt} $_pf $_pm $COLUMNS $LINES \${_ps::${SUM_LENGTH.output}} \${h::${SUM_LENGTH.page}}";`,
  'h=$(_ph "$s");',
  // As part of PS1 it comes after any notice that a job has ended.
  `printf -v _po "%s\\e[m\\n${rulerRow('\\e[7m', '\\e[m')}%s\\n${LABEL}%s\\n%s\\n" "$p" `,
  `"\${_pg::${SPECIMEN_WIDTH}}" "\${_pg:${SPECIMEN_WIDTH}}" "$s \${h::${SUM_LENGTH.status}}";`,
  `_pm=0 PS1="\\\${_po}${PROMPT}";};`,
  'unset PROMPT_COMMAND;PROMPT_COMMAND=_pp',
].join('');

export const BASH: Shell = {
  prompt: PROMPT,
  setup: `_pb=${quoted(HELPER)};[[ $(sha256sum<<<"$_pb") = ${sha256(`${HELPER}\n`).slice(0, 12)}* ]]&&eval "$_pb"`,
  run: 'pw',
  buffer: '_pb',
  // A redirection would take a path such as /dev/tcp/host/port for an order to connect.
  putFile: (path, content, overwrite) =>
    [
      `(p=${quoted(path.startsWith('/') ? path : `./${path}`)};`,
      overwrite ? '' : `[[ -e $p || -L $p ]]&&echo ${FILE_EXISTS}&&exit;`,
      `base64 -d<<<"${base64(content)}"|tee "$p">/dev/null&&\\cat "$p"|sha256sum)`,
    ].join(''),
};
