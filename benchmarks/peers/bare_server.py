"""For each message, one SQLite commit as durable as the engine's and a 4 kB broadcast. Prints its port."""

import asyncio
import sqlite3
import sys

from websockets.asyncio.server import broadcast, serve

UPDATE = '{"type":"update","view":"' + "x" * 4096 + '"}'

database = sqlite3.connect(sys.argv[1])
for pragma in "locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = FULL", "fullfsync = ON":
    database.execute(f"PRAGMA {pragma}")
database.execute("CREATE TABLE log (message TEXT)")


async def handle_connection(socket):
    async for message in socket:
        with database:
            database.execute("INSERT INTO log VALUES (?)", [message])
        broadcast(socket.server.connections, UPDATE)


async def main():
    async with serve(handle_connection, "127.0.0.1", 0, compression=None) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await server.serve_forever()


asyncio.run(main())
