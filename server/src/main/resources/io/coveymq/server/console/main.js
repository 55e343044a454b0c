import { call, setCredentials } from './api.js';
import { forget, record } from './charts.js';
import { count, el, field, form, heading, pill, problem } from './dom.js';
import { deadLettersPage, queuePage, queuesPage } from './queues.js';
import { sendPage } from './send.js';
import { channelsPage, groupPage, inDoubtPage } from './work.js';

const POLL_MILLIS = 2000;
const UNAUTHORIZED = 401;
const PAGES = new Map(Object.entries({
  queues: queuesPage, queue: queuePage, send: sendPage,
  dead: deadLettersPage, doubt: inDoubtPage, channels: channelsPage, group: groupPage,
}));
const AILMENTS = {
  STOPPED: 'The queue manager has stopped.',
  STORE_FULL: 'The disk is full, so puts are refused. Consume messages, or free some space.',
  GROUP_UNREACHABLE: 'The group’s database is out of reach. Only private queues are served and shown.',
};

const $ = (selector) => document.querySelector(selector);
let overview;
let page;

// Rises with each sign-on and sign-off, which ends the polling that went before.
let visit = 0;

function showPage() {
  if (!overview) {
    return;
  }
  const [name, argument = ''] = location.hash.slice(1).split('/');
  const known = PAGES.has(name) ? name : 'queues';
  page = PAGES.get(known)(overview, decodeURIComponent(argument));
  page.update?.(overview);
  $('main').replaceChildren(...page.nodes);
  for (const link of document.querySelectorAll('nav a')) {
    link.ariaCurrent = link.hash.startsWith(`#${known}`) ? 'page' : null;
  }
}

function showState(tone, label, problems) {
  $('#state').replaceChildren(pill(tone, label));
  $('#banner').replaceChildren(...problems.map(problem));
}

function accept(latest) {
  overview = latest;
  record(overview);
  const { name, ailments, queues, inDoubt, channels } = overview;
  const dead = queues.rows.find((queue) => queue.QUEUE === overview.deadLetterQueue);
  const badge = (number) => (number > 0 ? count(number) : '');
  document.title = `${name} · Covey`;
  $('#manager').textContent = name;
  $('#dead-count').textContent = badge(dead?.CURDEPTH);
  $('#doubt-count').textContent = badge(inDoubt.rows.length);
  $('#channel-count').textContent = badge(channels.rows.filter((end) => end.STATUS === 'RETRYING').length);
  const [tone, label] = ailments.length > 0 ? ['warn', 'Not ready'] : ['good', 'Ready'];
  showState(tone, label, ailments.map((ailment) => AILMENTS[ailment]));
  if (page) {
    page.update?.(overview);
  } else {
    showPage();
  }
}

async function poll(own) {
  while (own === visit) {
    const answer = await call('overview').catch((failure) => failure);
    if (own !== visit) {
      return;
    } else if (answer.status === UNAUTHORIZED) {
      signOff();
    } else if (answer instanceof Error) {
      showState('bad', 'Unavailable', [`${answer.message} The figures below may be old.`]);
    } else {
      accept(answer);
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLIS));
  }
}

function signOff() {
  visit++;
  overview = undefined;
  page = undefined;
  setCredentials('', '');
  forget();
  document.body.classList.add('signed-off');
  $('#banner').replaceChildren();
  const user = el('input', { name: 'user', autocomplete: 'username' });
  const password = el('input', { name: 'password', type: 'password', autocomplete: 'current-password' });
  const notice = el('div');
  async function signOn() {
    setCredentials(user.value, password.value);
    await call('overview');
    document.body.classList.remove('signed-off');
    $('#account').textContent = user.value ? `Sign off ${user.value}` : 'Sign on';
    poll(++visit);
  }
  $('main').replaceChildren(form('form.card.stack.sign-on', el('button.primary', {}, 'Sign on'), notice, signOn,
    heading('Sign on', 'As a user of this queue manager.'),
    field('User', user), field('Password', password), notice));
  user.focus();
}

$('#account').onclick = signOff;
window.onhashchange = showPage;
poll(visit);
