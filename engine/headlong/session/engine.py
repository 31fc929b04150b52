"""The state of a running engine, and the operations that involve several of its parts."""

from collections.abc import Iterable

from headlong.catalog.ruleset_registry import RulesetRegistry, ThreadRunner
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Ruleset
from headlong.session.chase_registry import ChaseRegistry
from headlong.session.chase_session import ChaseSession
from headlong.session.connections import Connection, ConnectionRegistry, broadcast_message
from headlong.session.engine_status import StatusPublisher
from headlong.session.error_log import log_and_suppress_errors
from headlong.session.interfaces import Credentials, Desktop, DieRoller, JobRunners, RequestLimiter
from headlong.session.lobby import LobbyPublisher
from headlong.session.odds_scheduler import OddsScheduler
from headlong.session.relay_election import RelayElection
from headlong.session.scene_registry import SceneRegistry
from headlong.session.uploads import Uploads
from headlong.storage.records import StepRow
from headlong.storage.store import Store


class Engine:
    """Everything that does I/O is an argument. The caller owns those objects, and runs `odds.run_forever`."""

    def __init__(
        self,
        *,
        version: str,
        store: Store,
        rulesets: RulesetRegistry,
        credentials: Credentials,
        desktop: Desktop,
        request_limiter: RequestLimiter,
        job_runners: JobRunners,
        run_in_compile_thread: ThreadRunner,
        roll_die: DieRoller,
    ) -> None:
        """Raises pydantic's ValidationError if a prepared scene in `store` is invalid."""
        self.version = version
        self.store = store
        self.rulesets = rulesets
        self.credentials = credentials
        self.desktop = desktop
        self.request_limiter = request_limiter
        self.job_runners = job_runners
        self.run_in_compile_thread = run_in_compile_thread
        self.connections = ConnectionRegistry()
        self.status = StatusPublisher(version, desktop, credentials, self.connections)
        self.relays = RelayElection()
        self.chases = ChaseRegistry(store, run_in_compile_thread, roll_die)
        self.scenes = SceneRegistry(store)
        self.uploads = Uploads(store.directory)
        self.lobby = LobbyPublisher(self.chases, self.scenes, rulesets)
        self.odds = OddsScheduler(job_runners.odds)

    def add_chase(
        self, request_id: str, rows: Iterable[StepRow], rulesets: list[Ruleset], images: Iterable[str]
    ) -> str:
        """Store a new chase and return its id, or that of the chase which `request_id` has already created."""
        if chase := self.store.find_chase_by_request(request_id):
            return chase
        session = self.chases.add_chase(request_id, rows, rulesets, images)
        self.lobby.invalidate_chase(session.chase, session.players)
        return session.chase

    def remove_connection(self, connection: Connection) -> None:
        """End the watches, the subscription and the background requests of a closed connection."""
        self.connections.remove_connection(connection)
        self.relays.remove_candidate(connection)
        self.chases.remove_all_watches(connection)
        self.lobby.remove_subscriber(connection)
        self.status.remove_subscriber(connection)
        self.status.invalidate_status()
        for task in connection.background_tasks:
            task.cancel()

    async def reload_rulesets(self) -> None:
        """Read the user's ruleset files again, and notify the lobby and the GMs of the affected chases."""
        with log_and_suppress_errors():
            if changed_names := await self.rulesets.reload_files():
                self.lobby.invalidate_rulesets()
                for session in self.chases.list_watched_sessions():
                    if normalize_name(session.step.ruleset.name) in changed_names:
                        self.send_ruleset_status(session)

    def send_ruleset_status(self, session: ChaseSession) -> None:
        """Send a `rules` message to each connection that watches `session` as the GM."""
        notified: set[Connection] = set()
        for key, connections in session.feeds.items():
            if key.audience == "gm" and (recipients := connections - notified):
                status = self.rulesets.build_status(session.chase, session.step.ruleset, key.language)
                broadcast_message(recipients, status)
                notified |= recipients
