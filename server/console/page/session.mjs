// The daemon that served this page, and the key that it is called with.
import { Client, RgsdError } from '../client.mjs';
import { byId, control, onSubmit } from './dom.mjs';

/** @typedef {{role: string, name: string}} Caller */

const STORED_KEY = 'rgsd-key';

/** @type {Record<string, string>} */
const ROLE_LABELS = {
  development: 'Dev mode',
  none: 'Enter key',
  demo: 'Demo',
  qa: 'QA',
  operator: 'Real rounds',
  monitor: 'Monitor',
};

/** @param {string} key */
function connect(key) {
  return new Client({ url: new URL('.', location.href), key, retries: 1 });
}

export const session = { client: connect(''), keyed: false };

/**
 * Changes nothing if the key is refused.
 * @param {string} key @returns {Promise<Caller>}
 */
async function useKey(key) {
  if (/[^!-~]/.test(key)) throw new RangeError('A key has no spaces or accents. Paste it again.');
  const client = connect(key);
  /** @type {Caller} */
  const caller = await client.request('/console.json');
  Object.assign(session, { client, keyed: key !== '' });
  sessionStorage.setItem(STORED_KEY, key);

  const badge = control('caller');
  badge.textContent = [ROLE_LABELS[caller.role], caller.name].filter(Boolean).join(' · ');
  badge.dataset.role = caller.role;
  badge.disabled = caller.role === 'development';
  badge.hidden = false;
  byId('currency-field').hidden = caller.role === 'development';
  return caller;
}

/** Resolves once there is a key, none is needed, or the user declines to give one. */
export async function openSession() {
  const dialog = /** @type {HTMLDialogElement} */ (byId('key-dialog'));
  byId('caller').addEventListener('click', () => dialog.showModal());
  byId('key-cancel').addEventListener('click', () => dialog.close());
  onSubmit('key-form', () =>
    useKey(control('key').value.trim()).then(
      () => dialog.close(),
      (error) => (byId('key-problem').textContent = error.message),
    ),
  );
  dialog.addEventListener('close', () => {
    control('key').value = '';
    byId('key-problem').textContent = '';
  });

  const caller = await useKey(sessionStorage.getItem(STORED_KEY) ?? '').catch((error) => {
    const withdrawn = error instanceof RgsdError && error.code === 'unauthorized';
    if (!withdrawn) throw error;
    return useKey('');
  });
  if (caller.role !== 'none') return;
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener('close', resolve));
}
