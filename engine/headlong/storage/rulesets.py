"""The rulesets that stored chases were played under, and their compiled forms."""

import sqlite3

from headlong.language.loader import compile_sources
from headlong.language.model.diagnostics import RulesetError
from headlong.language.model.ruleset import Ruleset
from headlong.protocol.errors import RequestError
from headlong.storage.errors import translate_database_errors
from headlong.storage.records import decode_stored_json
from headlong.storage.serialization import SOURCES_ADAPTER, encode_json

MAX_CAUSE_LENGTH = 240


class StoredRulesets:
    """Methods that write join the caller's transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._compiled: dict[str, Ruleset | str] = {}  # by digest; a string is the reason why it does not compile

    def get_compiled(self, digest: str) -> Ruleset:
        """Raises `damaged_chase` unless `add` or `compile_sources` has succeeded for `digest`."""
        result = self._compiled.get(digest, "its ruleset is missing")
        if isinstance(result, str):
            raise RequestError("damaged_chase", {"cause": result})
        return result

    @translate_database_errors()
    def list_digests(self, chase: str) -> list[str]:
        rows = self._connection.execute("SELECT digest FROM chase_rulesets WHERE chase = ? ORDER BY digest", (chase,))
        return [digest for (digest,) in rows]

    @translate_database_errors()
    def read_sources(self, digest: str) -> bytes | None:
        query = "SELECT CAST(sources AS BLOB) FROM rulesets WHERE digest = ?"
        row = self._connection.execute(query, (digest,)).fetchone()
        return row[0] if row else None

    @translate_database_errors()
    def list_uncompiled(self, chase: str | None) -> list[tuple[str, bytes]]:
        """Return the digest and sources of each ruleset of `chase` or, for None, of every chase's latest step."""
        if chase is None:
            latest = "SELECT digest FROM steps WHERE chase = chases.chase ORDER BY revision DESC LIMIT 1"
            digests = [digest for (digest,) in self._connection.execute(f"SELECT DISTINCT ({latest}) FROM chases")]
        else:
            digests = self.list_digests(chase)
        uncompiled = (digest for digest in digests if digest not in self._compiled)
        return [(digest, sources) for digest in uncompiled if (sources := self.read_sources(digest)) is not None]

    def compile_sources(self, digest: str, sources: bytes) -> None:
        """Compile and cache an item of `list_uncompiled`. It can take seconds, and may run in another thread."""
        if digest in self._compiled:
            return
        result: Ruleset | str
        try:
            result = compile_sources(decode_stored_json(SOURCES_ADAPTER, sources))
        except RequestError as error:
            result = str(error.parameters["cause"])
        except RulesetError as error:
            result = str(error)[:MAX_CAUSE_LENGTH]
        self._compiled.setdefault(digest, result)

    def add(self, chase: str, ruleset: Ruleset) -> None:
        """Store `ruleset` if it is new, and record that `chase` uses it."""
        digest = ruleset.digest
        if self._connection.execute("INSERT OR IGNORE INTO chase_rulesets VALUES (?, ?)", (chase, digest)).rowcount:
            sources = encode_json(ruleset.sources).decode()
            self._connection.execute("INSERT OR IGNORE INTO rulesets VALUES (?, ?)", (digest, sources))
        self._compiled[digest] = ruleset

    def delete_unused(self) -> list[str]:
        """Delete the rulesets that no chase uses, and return their digests."""
        query = "DELETE FROM rulesets WHERE digest NOT IN (SELECT digest FROM chase_rulesets) RETURNING digest"
        return [digest for (digest,) in self._connection.execute(query)]

    def evict_compiled(self, digests: list[str]) -> None:
        for digest in digests:
            self._compiled.pop(digest, None)
