/** A mailbox whose list draws only the rows in view. `window.app` holds its state. */
import {
  Avatar,
  Button,
  FluentProvider,
  Input,
  Textarea,
  tokens,
  webDarkTheme,
  webLightTheme,
} from '@fluentui/react-components';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const { mails, dark } = window.setup;
const app = (window.app = { mails, sent: [] });

const ROW = 80;
const rule = `1px solid ${tokens.colorNeutralStroke2}`;
const cut = { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' };
const clock = (at) => new Date(at).toLocaleTimeString('en-US', { timeStyle: 'short' });
const date = (at, options) => new Date(at).toLocaleDateString('en-US', options);
const timeOf = (at) =>
  `${date(at, { weekday: 'short' })} ${Date.now() - at < 3 * 86_400_000 ? clock(at) : date(at, { month: 'numeric', day: 'numeric' })}`;

function Row({ mail, top, isOpen, onClick }) {
  const strong = mail.unread ? { fontWeight: 600, color: tokens.colorBrandForeground1 } : {};
  const style = {
    ...{ position: 'absolute', top, left: 0, right: 0, height: ROW, boxSizing: 'border-box' },
    ...{ display: 'flex', gap: 12, padding: '9px 14px', borderBottom: rule },
    borderLeft: `3px solid ${mail.unread ? tokens.colorBrandForeground1 : 'transparent'}`,
    background: isOpen ? tokens.colorBrandBackground2 : undefined,
  };
  return (
    <div style={style} onClick={onClick}>
      <Avatar name={mail.from} color="colorful" />
      <div style={{ flex: 1, minWidth: 0 }}>
        <div style={{ fontWeight: strong.fontWeight }}>{mail.from}</div>
        <div style={{ ...strong, display: 'flex', justifyContent: 'space-between', gap: 24 }}>
          <span style={cut}>{mail.subject}</span>
          <span style={{ fontSize: 12, whiteSpace: 'nowrap' }}>{timeOf(mail.at)}</span>
        </div>
        <div style={{ ...cut, color: tokens.colorNeutralForeground3 }}>{mail.body}</div>
      </div>
    </div>
  );
}

function MailList({ open, setOpen }) {
  const [top, setTop] = useState(0);
  const first = Math.floor(top / ROW);
  const show = (mail) => setOpen(Object.assign(mail, { unread: false }));
  return (
    <div style={{ width: 430, display: 'flex', flexDirection: 'column', borderLeft: rule, borderRight: rule }}>
      <div style={{ padding: '12px 60px', borderBottom: rule, wordSpacing: 24 }}>Focused Other</div>
      <div style={{ flex: 1, overflowY: 'auto' }} onScroll={({ target }) => setTop(target.scrollTop)}>
        <div style={{ height: mails.length * ROW, position: 'relative' }}>
          {mails.slice(first, first + 15).map((mail, index) => (
            <Row
              key={mail.at}
              mail={mail}
              top={(first + index) * ROW}
              isOpen={mail === open}
              onClick={() => show(mail)}
            />
          ))}
        </div>
      </div>
    </div>
  );
}

function Compose({ close }) {
  const [draft, setDraft] = useState({ to: '', cc: '', subject: '', text: '' });
  app.draft = draft;
  const field = (name) => ({
    spellCheck: false,
    value: draft[name],
    onChange: (_, { value }) => setDraft({ ...draft, [name]: value }),
  });
  const send = () => {
    app.sent.push(draft);
    app.draft = undefined;
    close();
  };
  return (
    <div style={{ display: 'grid', gridTemplateColumns: '80px 1fr', gap: 14, alignItems: 'center' }}>
      <Button appearance="primary" onClick={send} style={{ minWidth: 0 }}>
        Send
      </Button>
      <span />
      To <Input {...field('to')} />
      Cc <Input {...field('cc')} />
      <Input placeholder="Add a subject" style={{ gridColumn: '1 / 3' }} {...field('subject')} />
      <Textarea style={{ gridColumn: '1 / 3' }} textarea={{ style: { height: 220 } }} {...field('text')} />
    </div>
  );
}

function Reading({ mail }) {
  if (!mail) return 'Select an item to read';
  return (
    <>
      <h2 style={{ fontSize: 18 }}>{mail.subject}</h2>
      <div>{mail.from}</div>
      <div>To: Lab mailbox</div>
      <p>{mail.body}</p>
    </>
  );
}

function App() {
  const [open, setOpen] = useState();
  const [composing, setComposing] = useState(false);
  return (
    <FluentProvider
      theme={{ ...(dark ? webDarkTheme : webLightTheme), fontFamilyBase: 'Selawik' }}
      style={{ height: '100%', display: 'flex', flexDirection: 'column', colorScheme: dark ? 'dark' : 'light' }}
    >
      <b style={{ padding: '14px 60px', background: '#0f6cbd', color: '#fff', fontSize: 16 }}>Outlook</b>
      <div style={{ padding: 8, borderBottom: rule }}>
        <Button appearance="primary" onClick={() => setComposing(true)}>
          New mail
        </Button>
      </div>
      <div style={{ flex: 1, display: 'flex', minHeight: 0 }}>
        <nav style={{ width: 130, padding: '0 30px', background: tokens.colorNeutralBackground3 }}>
          {['Inbox', 'Drafts', 'Sent Items', 'Archive'].map((name) => (
            <p key={name}>{name}</p>
          ))}
        </nav>
        <MailList open={open} setOpen={setOpen} />
        <main style={{ flex: 1, padding: 24 }}>
          {composing ? <Compose close={() => setComposing(false)} /> : <Reading mail={open} />}
        </main>
      </div>
      <div style={{ padding: '2px 12px', fontSize: 12, borderTop: rule }}>Items: {mails.length}</div>
    </FluentProvider>
  );
}

createRoot(document.querySelector('#app')).render(<App />);
