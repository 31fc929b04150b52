"""Size, rate and time limits. A refusal for input over a limit states the limit's value."""

MAX_RUNNERS = 100
MAX_NUMBER = 9_999  # a trait, counter, total or modifier, either side of zero
MAX_POOL_SIZE = 100  # dice in a roll, before any are added or rerolled
MAX_TYPED_FACES = 1_000  # faces entered for one roll of real dice
MAX_NAME_LENGTH = 80  # characters
MAX_TEXT_LENGTH = 2_000  # characters of narration
MAX_LINK_LENGTH = 1_000  # characters of a portrait's URL or a sheet's reference
MAX_COLLECTION_SIZE = 500  # items in any one list or table of a scene or command
MAX_CUSTOM_ROWS = 200
MAX_LOCATIONS = 100  # of a route
MAX_LOCATION_CHECKS = 12  # pools on offer at one location
MAX_ACTIONS_PER_TURN = 50  # of one runner
MAX_PENDING_TASKS = 500  # checks and choices that are waiting at once
MAX_CHECK_DEPTH = 10  # checks and offered actions that call for one another
MAX_PICTURE_BYTES = 5 * 2**20
MAX_SCENE_LENGTH = 500_000  # characters of a scene file

MAX_RULESET_LENGTH = 500_000  # characters of one .chase file
MAX_RULESET_LINES = 10_000  # lines of one .chase file
MAX_LINE_LENGTH = 1_000  # characters of a line of a ruleset
MAX_EXPRESSION_DEPTH = 40  # of one expression, with its definitions inlined
MAX_EXPRESSION_NODES = 500  # of one expression, with its definitions inlined
MAX_RULESET_NODES = 20_000  # of all the expressions of a ruleset
MAX_DECLARATIONS = 1_000  # of one kind in a ruleset
MAX_EFFECTS = 500  # lines of effects in a ruleset
MAX_TRAIT_DEPENDENCY_DEPTH = 12  # the longest chain of derived traits
MAX_INHERITANCE_DEPTH = 10  # rulesets that extend one another
MAX_DIE_SIDES = 100
MAX_POOL_TRAITS = 4  # traits that make one pool
MAX_DIAGNOSTICS = 100  # reported from one ruleset

# The server
MAX_GM_MESSAGE_BYTES = 64 * 2**20  # large enough to import a chase
MAX_PLAYER_MESSAGE_BYTES = 256 * 2**10  # also for any message before authentication
MAX_CONNECTIONS = 4_000
MAX_CONNECTIONS_PER_PLAYER = 250
MAX_UNAUTHENTICATED_CONNECTIONS = 500
HELLO_TIMEOUT_SECONDS = 10
GM_REQUESTS_PER_SECOND = 5_000
PLAYER_REQUESTS_PER_SECOND = 500
RATE_BURST_SECONDS = 10  # a burst may have this many seconds' worth of requests
MAX_SEND_BUFFER_BYTES = 8 * 2**20  # unsent to one player; for the GM, MAX_GM_MESSAGE_BYTES is added
MAX_BACKGROUND_REQUESTS = 32  # of one connection, waiting for a job runner
MAX_QUEUED_REQUESTS = 64  # of one connection, read ahead so that a `ping` can overtake them
SLICE_SECONDS = 0.01  # of summarizing chases or computing targets, after which other requests are served
EXPORT_PART_BYTES = 1_000_000  # a part ends with the step that reaches this size
MAX_IMPORT_BYTES = 256 * 2**20  # of a file imported in parts, and of its steps once compressed
IMPORT_BYTES_PER_TIMEOUT = 8 * 2**20  # an import gets another JOB_TIMEOUT_SECONDS for each
MAX_UPLOADS = 8  # concurrent imports in parts
UPLOAD_IDLE_SECONDS = 600
MAX_CHASES = 5_000
MAX_INVITED_PLAYERS = 5_000
MAX_PREPARED_SCENES = 1_000
LOG_PAGE_SIZE = 50  # entries
MAX_CATCH_UP_ENTRIES = 1_000  # entries after a `watch`
REQUEST_TIMEOUT_SECONDS = 5  # of CPU time, to apply a command or build a view
JOB_TIMEOUT_SECONDS = 60  # for odds, checking a ruleset or reading an import
COMPARE_TIMEOUT_SECONDS = 600

# Odds
MAX_DISTRIBUTION_PRODUCTS = 1_000_000  # products in listing the results of one cast of dice
ODDS_TIMEOUT_SECONDS = 30
LIVE_ODDS_TIMEOUT_SECONDS = 15  # for a card, where other chases wait their turn
MAX_WHAT_IFS = 8
WHAT_IF_TIMEOUT_SECONDS = 3  # for each
MAX_EXACT_DUEL_STATES = (1_000_000, 40_000)  # that are solved exactly: in all, and in one turn
MAX_EXACT_GROUP_STATES = (60_000, 6_000)  # the same, with more runners
MAX_BATCH_SIZE = 500_000  # sets of totals times results of the dice, for one roll
MAX_TRANSITIONS = 6_000_000  # from one state to another
MAX_COMPONENT_STATES = 40_000  # that can all lead to one another
MAX_DENSE_MATRIX_CELLS = 10_000_000  # of the full matrices that a chase of thousands of turns needs
MAX_CACHED_CHAINS = 256  # kept for later rolls
MAX_CACHED_STATES = 1_000_000  # in all of those
SAMPLE_COUNT = 10_000
MAX_SAMPLED_TURNS = 500  # after which a sampled chase is undecided
