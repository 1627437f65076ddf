"""A loopback proxy that makes the network slow."""

import asyncio
import contextlib
import threading
import time

from tests.browser.driving import free_port


@contextlib.contextmanager
def delayed(server, seconds):
    """The server's URL behind a proxy that adds `seconds` to each round trip."""
    port, loop = free_port(), asyncio.new_event_loop()

    async def carry(reader, writer):
        queue = asyncio.Queue()

        async def deliver():
            while (item := await queue.get())[1]:
                await asyncio.sleep(item[0] - time.monotonic())
                writer.write(item[1])
            writer.close()

        delivery = asyncio.create_task(deliver())
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(1 << 20):
                queue.put_nowait((time.monotonic() + seconds / 2, data))
        queue.put_nowait((0, b""))
        await delivery

    async def connect(reader, writer):
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
        except ConnectionError:  # a test has stopped the server
            writer.close()
            return
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    async def close():
        listener.close()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    threading.Thread(target=loop.run_forever, daemon=True).start()
    listener = asyncio.run_coroutine_threadsafe(
        asyncio.start_server(connect, "127.0.0.1", port), loop
    ).result()
    try:
        yield server.url.replace(f":{server.port}", f":{port}")
    finally:
        asyncio.run_coroutine_threadsafe(close(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
