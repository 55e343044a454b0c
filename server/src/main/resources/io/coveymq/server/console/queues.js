import { charts, historyOf, plot } from './charts.js';
import { count, duration, el, heading, pill, problem, redraw, table } from './dom.js';
import { messageList } from './messages.js';

const MOST_ROWS = 200;
const HEADINGS =
  ['Queue', '>Depth', '>Oldest', '>Puts/s', '>Gets/s', 'Rate', '>Consumers', '>Uncommitted'];

function row(queue) {
  const history = historyOf(queue);
  const now = history.at(-1);
  const name = el('div', {},
    el('a.name', { href: `#queue/${encodeURIComponent(queue.QUEUE)}` }, queue.QUEUE),
    queue.QSGDISP === 'SHARED' && pill('plain', 'shared'),
    queue.PUT === 'DISABLED' && pill('warn', 'puts disabled'),
    queue.GET === 'DISABLED' && pill('warn', 'gets disabled'),
    el('div.note', {}, queue.DESCR));
  return [name, count(now.depth), now.depth > 0 ? duration(now.age) : '–', count(now.putRate),
    count(now.getRate), plot(history, ['putRate', 'getRate']), queue.IPPROCS, count(queue.UNCOM)];
}

const isIdleSystemQueue = (queue) =>
  /^(SYSTEM|COVEY\.TEMP)\./.test(queue.QUEUE) && queue.CURDEPTH === '0';

export function queuesPage(overview) {
  const figures = el('div');
  const list = el('div');
  const filter = el('input', {
    type: 'search', placeholder: 'Filter by name', ariaLabel: 'Filter by name',
    oninput: () => update(overview),
  });
  function update(latest) {
    overview = latest;
    const wanted = filter.value.trim().toUpperCase();
    const found = overview.queues.rows.filter((queue) =>
      (wanted ? queue.QUEUE.toUpperCase().includes(wanted) : !isIdleSystemQueue(queue)));
    const none = wanted ? 'No queue matches.' : 'There is no queue that you may see. DEFINE QLOCAL makes one.';
    figures.replaceChildren(charts(historyOf()));
    redraw(list,
      overview.queues.ok
        ? table(HEADINGS, found.slice(0, MOST_ROWS).map(row), none)
        : problem(overview.queues.text),
      found.length > MOST_ROWS
        ? el('p.note', {}, `The first ${MOST_ROWS} of ${count(found.length)}. Filter to see others.`)
        : '');
  }
  return { nodes: [el('div.bar', {}, heading('Queues'), filter), figures, list], update };
}

export function queuePage(overview, name) {
  const find = ({ queues }) => queues.rows.find((queue) => queue.QUEUE === name);
  const figures = el('div');
  const send = el('a.button', { href: `#send/${encodeURIComponent(name)}` }, 'Send a message');
  return {
    nodes: [el('div.bar', {}, heading(name, find(overview)?.DESCR), send), figures, ...messageList(name)],
    update(latest) {
      const queue = find(latest);
      figures.replaceChildren(queue ? charts(historyOf(queue)) : '');
    },
  };
}

export function deadLettersPage({ deadLetterQueue: name }) {
  const note = `On ${name}. A replay moves a message back in one transaction. `
    + 'Those on a backout queue are replayed from that queue’s page.';
  return { nodes: [heading('Dead letters', note), ...messageList(name)] };
}
