/** A chat program made of Microsoft's own Fluent chat components. `window.app` holds its state. */
import { Chat, ChatMessage, ChatMyMessage } from '@fluentui-contrib/react-chat';
import {
  Avatar,
  Button,
  FluentProvider,
  Input,
  Spinner,
  teamsDarkTheme,
  teamsLightTheme,
  Textarea,
  tokens,
} from '@fluentui/react-components';
import { Fragment, memo, useLayoutEffect, useReducer, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';

const { chats, dark, locale = 'en-US', namesAbove, pageSize = 120, loadMs = 600 } = window.setup;
const app = (window.app = { chats, sent: [], open: 0, shown: 0 });

const dayOf = (at) => new Date(at).toDateString();
const clock = (at) => new Date(at).toLocaleTimeString(locale, { hour: 'numeric', minute: '2-digit' });
const daysSince = (at) => Math.round((new Date(dayOf(Date.now())) - new Date(dayOf(at))) / 86_400_000);
const near = (at) => new Intl.RelativeTimeFormat(locale, { numeric: 'auto' }).format(-daysSince(at), 'day');
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const date = (at, options) => new Date(at).toLocaleDateString(locale, options);
const shortDay = (at) => (daysSince(at) < 2 ? capital(near(at)) : date(at, { day: 'numeric', month: 'numeric' }));
const longDay = (at) =>
  daysSince(at) < 2 ? capital(near(at)) : date(at, { weekday: 'long', day: 'numeric', month: 'long' });
const stamp = (at) => (daysSince(at) === 0 ? clock(at) : `${shortDay(at)} ${clock(at)}`);
const joins = (a, b) => a && b && a.sender === b.sender && b.at - a.at < 120_000 && !b.edited;

const small = { fontSize: 12, color: tokens.colorNeutralForeground3 };
const rule = `1px solid ${tokens.colorNeutralStroke2}`;

const Bubble = memo(({ message, before, after }) => {
  const { sender, at, text, edited, reactions, quote } = message;
  const [up, down] = [joins(before, message), joins(message, after)];
  const pill = { padding: '1px 7px', borderRadius: 12, border: rule, background: tokens.colorNeutralBackground1 };
  const shared = {
    attached: up ? (down ? 'center' : 'bottom') : down ? 'top' : undefined,
    timestamp: up || namesAbove ? undefined : stamp(at),
    details: edited && !namesAbove ? 'Edited' : undefined,
    root: { style: { ...(namesAbove && !up && { paddingTop: 2 }), ...(reactions && { marginBottom: 16 }) } },
    reactions: reactions && (
      <span style={{ ...pill, ...small, display: 'inline-flex', alignItems: 'center', gap: 5, translate: '0 18px' }}>
        <i style={{ width: 14, height: 14, borderRadius: 7, background: '#fcc21b' }} />
        {reactions}
      </span>
    ),
  };
  const body = (
    <>
      {quote && (
        <div style={{ ...pill, borderRadius: 4, borderLeft: '3px solid #999', padding: '4px 10px', margin: '4px 0' }}>
          <div style={small}>
            {quote.sender}&ensp;{date(quote.at, { dateStyle: 'short' })} {clock(quote.at)}
          </div>
          {quote.text}
        </div>
      )}
      <div style={{ whiteSpace: 'pre-wrap' }}>{text}</div>
    </>
  );
  return (
    <Fragment>
      {(!before || dayOf(before.at) !== dayOf(at)) && (
        <div style={{ ...small, textAlign: 'center', marginTop: 16 }}>{longDay(at)}</div>
      )}
      {namesAbove && !up && (
        <div style={{ ...small, margin: '14px 20px 0 40px', textAlign: sender === 'me' ? 'right' : 'left' }}>
          {[sender !== 'me' && sender, stamp(at), edited && 'Edited'].filter(Boolean).join('\u2002\u200a')}
        </div>
      )}
      {sender === 'me' ? (
        <ChatMyMessage {...shared}>{body}</ChatMyMessage>
      ) : (
        <ChatMessage
          {...shared}
          persistentTimestamp
          author={up || namesAbove ? undefined : sender}
          avatar={<Avatar name={sender} color="colorful" badge={{ status: 'available' }} />}
        >
          {body}
        </ChatMessage>
      )}
    </Fragment>
  );
});

/** Holds only the newest messages at first, and pauses at the top to load more. */
function Thread({ messages }) {
  const [first, setFirst] = useState(Math.max(0, messages.length - pageSize));
  const [loading, setLoading] = useState(false);
  const view = useRef();
  const kept = useRef({ fromEnd: 0, first });
  useLayoutEffect(() => {
    const { scrollHeight, clientHeight } = view.current;
    if (kept.current.fromEnd < 2 || kept.current.first !== first)
      view.current.scrollTop = scrollHeight - clientHeight - kept.current.fromEnd;
    kept.current.first = first;
  }, [first, messages.length]);
  const onScroll = ({ target: { scrollTop, scrollHeight, clientHeight } }) => {
    kept.current.fromEnd = scrollHeight - clientHeight - scrollTop;
    if (scrollTop > 0 || first === 0 || loading) return;
    setLoading(true);
    setTimeout(() => [setFirst(Math.max(0, first - pageSize)), setLoading(false)], loadMs);
  };
  return (
    <div id="thread" ref={view} onScroll={onScroll} style={{ flex: 1, overflowY: 'auto', overflowAnchor: 'none' }}>
      <div style={{ maxWidth: 950, margin: 'auto', padding: '0 40px 16px' }}>
        {first > 0 && <div style={{ height: 40 }}>{loading && <Spinner size="tiny" style={{ paddingTop: 12 }} />}</div>}
        <Chat>
          {messages.slice(first).map((message, index) => (
            <Bubble
              key={first + index}
              message={message}
              before={messages[first + index - 1]}
              after={messages[first + index + 1]}
            />
          ))}
        </Chat>
      </div>
    </div>
  );
}

function ChatList({ open }) {
  const cut = { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' };
  const row = (chat, index) => {
    const last = chat.messages.at(-1);
    const background = index === app.open ? (dark ? '#333' : '#fff') : undefined;
    const weight = { fontWeight: chat.unread ? 700 : 400 };
    return (
      <div
        key={index}
        onClick={() => open(index)}
        style={{ display: 'flex', gap: 8, padding: 6, margin: '0 6px', background }}
      >
        <i style={{ width: 6, height: 6, marginTop: 15, borderRadius: 3, background: chat.unread && '#5b5fc7' }} />
        <Avatar name={chat.name} color="colorful" />
        <div style={{ flex: 1, minWidth: 0 }}>
          <div style={{ display: 'flex', justifyContent: 'space-between', gap: 16 }}>
            <span style={{ ...cut, ...weight }}>{chat.name}</span>
            <span style={{ ...small, ...weight }}>{date(last.at, { day: 'numeric', month: 'numeric' })}</span>
          </div>
          <div style={{ ...cut, ...small, ...weight, lineHeight: '16px' }}>{last.text}</div>
        </div>
      </div>
    );
  };
  return (
    <div
      style={{
        width: 300,
        display: 'flex',
        flexDirection: 'column',
        background: dark ? '#141414' : '#f5f5f5',
        borderRight: rule,
      }}
    >
      <h2 style={{ margin: 0, padding: 20, fontSize: 18, borderBottom: rule }}>Chat</h2>
      <div style={{ overflowY: 'auto' }}>
        <div style={{ ...small, padding: '8px 20px' }}>Recent</div>
        {chats.map(row)}
      </div>
    </div>
  );
}

function App() {
  const [, redraw] = useReducer((count) => count + 1, 0);
  const [draft, setDraft] = useState('');
  app.draft = draft;
  app.receive = (message) => redraw(chats[app.shown].messages.push(message));
  // The thread comes later than the title, as it does over a network.
  app.show = (index) => {
    Object.assign(app, { open: index });
    chats[index].unread = false;
    redraw();
    setTimeout(() => redraw((app.shown = index)), 400);
  };
  const onKeyDown = (event) => {
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    app.sent.push({ chat: chats[app.open].name, text: draft });
    app.receive({ sender: 'me', at: Date.now(), text: draft });
    setDraft('');
  };
  const chrome = dark ? '#0a0a0a' : '#ebebeb';
  const font = { fontFamilyBase: 'Selawik' };
  return (
    <FluentProvider
      theme={{ ...(dark ? teamsDarkTheme : teamsLightTheme), ...font }}
      style={{
        height: '100%',
        display: 'flex',
        flexDirection: 'column',
        background: chrome,
        colorScheme: dark ? 'dark' : 'light',
      }}
    >
      <Input placeholder="Search (Ctrl+E)" style={{ width: '40%', margin: '8px auto' }} />
      <div style={{ flex: 1, display: 'flex', minHeight: 0 }}>
        <nav style={{ ...small, width: 68, fontSize: 10, textAlign: 'center' }}>
          {['Activity', 'Chat', 'Calendar', 'Calls', 'Apps'].map((label) => (
            <p key={label} style={{ margin: '36px 0' }}>
              {label}
            </p>
          ))}
        </nav>
        <ChatList open={app.show} />
        <main
          style={{
            flex: 1,
            display: 'flex',
            flexDirection: 'column',
            minWidth: 0,
            background: tokens.colorNeutralBackground1,
          }}
        >
          <header style={{ display: 'flex', alignItems: 'center', gap: 12, padding: '14px 20px', borderBottom: rule }}>
            <Avatar name={chats[app.open].name} color="colorful" />
            <b style={{ fontSize: 18 }}>{chats[app.open].name}</b>
            <Button appearance="subtle">Shared</Button>
          </header>
          <Thread key={app.shown} messages={chats[app.shown].messages} />
          <Textarea
            placeholder="Type a message"
            spellCheck={false}
            value={draft}
            onChange={(_, { value }) => setDraft(value)}
            onKeyDown={onKeyDown}
            style={{ width: 'calc(100% - 160px)', maxWidth: 870, margin: '12px auto 20px' }}
          />
        </main>
      </div>
    </FluentProvider>
  );
}

createRoot(document.querySelector('#app')).render(<App />);
