import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { valueAt } from '../../base/collections.ts';

export interface StandIn {
  url: string;
  /** All the text of each conversation request so far. */
  turns: string[];
  close(): void;
}

function textIn(value: unknown): string {
  if (typeof value === 'string') return `${value}\n`;
  return typeof value === 'object' && value ? Object.values(value).map(textIn).join('') : '';
}

/** A streamed reply of one block: a request to read a file, or a last word. */
function replyOf(model: unknown, fileToRead: string | undefined): string {
  const usage = { input_tokens: 0, output_tokens: 0 };
  const block = fileToRead
    ? { type: 'tool_use', id: 'toolu_verify', name: 'Read', input: {} }
    : { type: 'text', text: '' };
  const delta = fileToRead
    ? { type: 'input_json_delta', partial_json: JSON.stringify({ file_path: fileToRead }) }
    : { type: 'text_delta', text: 'Done.' };
  const events = {
    message_start: {
      message: { type: 'message', id: `msg_${block.type}`, role: 'assistant', content: [], model, usage },
    },
    content_block_start: { index: 0, content_block: block },
    content_block_delta: { index: 0, delta },
    content_block_stop: { index: 0 },
    message_delta: { delta: { stop_reason: fileToRead ? 'tool_use' : 'end_turn' }, usage },
    message_stop: {},
  };
  return Object.entries(events)
    .map(([type, fields]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`)
    .join('');
}

/** Plays the Messages API on loopback. As the client's proxy, it also drops whatever is meant for another host. */
export async function startStandIn(fileToRead: string | undefined): Promise<StandIn> {
  const turns: string[] = [];
  // No other command needs it, and it is slow to load.
  const { createServer } = await import('node:http');
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    // Side requests, such as the one for a title, offer no tools.
    const isTurn = request.url?.split('?')[0] === '/v1/messages' && valueAt(body, 'tools', '0') !== undefined;
    if (isTurn) turns.push(textIn([valueAt(body, 'system'), valueAt(body, 'messages')]));
    response.writeHead(isTurn ? 200 : 404, { 'content-type': isTurn ? 'text/event-stream' : 'application/json' });
    response.end(isTurn ? replyOf(valueAt(body, 'model'), turns.length === 1 ? fileToRead : undefined) : '{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    turns,
    close(): void {
      server.close().closeAllConnections();
    },
  };
}
