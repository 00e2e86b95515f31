import shutil
import sqlite3
from contextlib import closing, contextmanager

import msgspec
import pytest

from game.files.battlemap import open_map
from game.files.recent import recent_battles
from game.files.saves import store
from game.files.saves.database import FORMAT, JOURNAL_MARK, checked, connect, journal_of, put
from game.session.opening import open_battle
from rules.base.errors import BadInput
from tests.support.samples import CROSSING, opened_scenario, play, state, write_map


@pytest.fixture
def played(tmp_path):
    opened = opened_scenario(tmp_path / "source")
    play(opened, "attack", unit="Third Dragon")
    play(opened, "end_turn")
    return opened


def assert_saved(opened):
    again = open_battle(opened.path)
    assert state(again.battle) == state(opened.battle)
    assert (again.history.head, again.history.onward) == (opened.history.head, opened.history.onward)
    assert list(again.history.lines()) == list(opened.history.lines())
    assert not opened.autosave.problem
    return again


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def altered(path, *statements):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(";".join(statements))


def test_a_battle_that_is_only_looked_at_leaves_nothing(tmp_path, own_home):
    opened = opened_scenario(tmp_path)
    opened.undo()
    opened.redo()
    opened.autosave.save()
    assert (opened.path, list(own_home.iterdir()), recent_battles()) == (None, [], [])


def test_each_step_undo_redo_and_jump_is_saved_as_it_happens(played):
    for change in (played.undo, played.undo, played.redo, lambda: played.go_to(0), lambda: played.go_to(3)):
        change()
        assert_saved(played)


def test_what_the_players_believe_is_saved_and_undone(played):
    play(played, "add", values={"name": "Lurker", "side": "Fae", "size": 1, "at": [3, 8], "hidden": True})
    play(played, "add", values={"name": "Levy", "side": "Legion", "troops": 600, "at": [2, 8]})
    play(played, "fog", mode="painted")
    play(played, "terrain", squares=[[15, 0]], terrain="wall")
    fog = assert_saved(played).battle.fog
    assert fog.believed == (((15, 0), ""),) and [id for id, _, _ in fog.ranks] == ["#levy"]
    played.undo()
    assert not assert_saved(played).battle.fog.believed


def test_branches_are_kept_with_the_way_that_redo_leads(played):
    played.go_to(1)
    play(played, "damage", unit="Ashen Horde", amount=2)
    played.go_to(3)
    played.go_to(1)
    again = assert_saved(played)
    assert again.history.branches(1) == [2, 4]
    assert [record.number for record in again.history.timeline()] == [1, 2, 3]
    assert again.history.at(4).unit("Ashen Horde").magnitude == 8


def test_one_copied_file_opens_after_its_sources_are_gone(played, tmp_path):
    art = (tmp_path / "source" / "art.png").read_bytes()
    copy = shutil.copy(played.path, tmp_path / "été #1 100%.BATTLE")
    shutil.rmtree(tmp_path / "source")
    again = open_battle(copy)
    assert (state(again.battle), again.map.files()["art.png"]) == (state(played.battle), art)
    assert [path.name for path in played.path.parent.iterdir()] == ["The Crossing.battle"]


def test_opening_runs_no_rules_and_changes_no_file(played, own_home, monkeypatch):
    before = contents(own_home)
    monkeypatch.setattr("rules.engine.resolution.Resolution.__init__", None)
    assert_saved(played)
    assert contents(own_home) == before


def test_a_long_battle_opens_from_its_nearest_snapshot(played, monkeypatch):
    monkeypatch.setattr(store, "SNAPSHOT_EVERY", 4)
    for _ in range(10):
        play(played, "end_turn")
    with closing(sqlite3.connect(played.path)) as database:
        assert database.execute("SELECT number FROM snapshots").fetchall() == [(0,), (4,), (8,), (12,)]
    again = assert_saved(played)
    assert state(again.history.at(0)) == state(played.history.at(0))


def test_fields_that_are_added_or_missing_do_not_stop_it_opening(played):
    with closing(sqlite3.connect(played.path)) as database, database:
        start = msgspec.msgpack.decode(checked(0, *database.execute("SELECT data FROM snapshots").fetchone()))
        step = msgspec.msgpack.decode(checked(1, *database.execute("SELECT data FROM steps").fetchone()))
        start["weather"], step["mood"], step["change"]["values"]["weather"] = "rain", 3, ["rain", "sun"]
        del start["marks"]
        for unit in start["units"].values():
            unit["banner"] = unit.pop("notes")
        put(database, "snapshots", 0, msgspec.msgpack.encode(start))
        put(database, "steps", 1, msgspec.msgpack.encode(step))
    assert_saved(played)


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: altered(path, f"PRAGMA user_version = {FORMAT + 1}"), "newer Wartable"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(b""), "not a saved battle"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"Third", b"Fifth")), "checksum"),
        (lambda path: altered(path, "DELETE FROM steps WHERE number = 3"), "steps are missing"),
        (lambda path: altered(path, "DELETE FROM files WHERE name = 'art.png'"), "map is missing"),
        (lambda path: journal_of(path).write_bytes(bytes(600) + JOURNAL_MARK), "journal beside it"),
        (lambda path: altered(path, "DELETE FROM snapshots"), "damaged"),
        (lambda path: altered(path, "PRAGMA journal_mode = WAL"), "journal"),
        (
            lambda path: altered(path, "CREATE TRIGGER t AFTER INSERT ON steps BEGIN DELETE FROM files; END"),
            "tables are not Wartable's",
        ),
    ],
)
def test_a_damaged_or_newer_file_is_refused_and_left_untouched(played, own_home, harm, message):
    harm(played.path)
    before = contents(own_home)
    with pytest.raises(BadInput, match=message) as raised:
        open_battle(played.path)
    assert str(played.path) in str(raised.value)
    recent_battles()
    assert contents(own_home) == before


def test_a_write_cut_short_opens_at_the_last_finished_step(played, tmp_path):
    killed = tmp_path / "killed" / "cut.battle"
    killed.parent.mkdir()
    with closing(sqlite3.connect(played.path, isolation_level=None)) as database:
        database.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE steps SET data = zeroblob(500000)")
        shutil.copy(played.path, killed)
        shutil.copy(f"{played.path}-journal", f"{killed}-journal")
    before = contents(killed.parent)
    again = open_battle(killed)
    assert (state(again.battle), contents(killed.parent)) == (state(played.battle), before)
    play(again, "end_turn")
    assert_saved(again)
    assert list(killed.parent.iterdir()) == [killed]


@pytest.mark.parametrize("failing", ["os.fsync", "pathlib.Path.replace"])
def test_a_write_that_fails_leaves_the_journal_that_a_battle_needs(played, tmp_path, monkeypatch, failing):
    killed = tmp_path / "killed.battle"
    with closing(sqlite3.connect(played.path, isolation_level=None)) as database:
        database.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE steps SET data = zeroblob(90000)")
        shutil.copy(played.path, killed)
        shutil.copy(journal_of(played.path), journal_of(killed))

    def full(*arguments):
        if failing == "pathlib.Path.replace" and arguments[0].suffix != ".part":
            return arguments[0].rename(arguments[1])
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(BadInput, match="No space"):
        patch.setattr(shutil, "copyfile", lambda *_: (tmp_path / "no room for a spare copy").stat())
        patch.setattr(failing, full)
        played.save_as(killed)
    assert state(open_battle(killed).battle) == state(played.battle)


def test_a_new_battle_leaves_alone_the_journal_of_one_that_was_moved(played, tmp_path):
    played.path.unlink()
    journal_of(played.path).write_bytes(b"needed")
    other = opened_scenario(tmp_path)
    play(other, "end_turn")
    assert other.path != played.path and journal_of(played.path).read_bytes() == b"needed"


def test_every_write_asks_macos_to_empty_the_drives_cache(played):
    with closing(connect(played.path, "rw", 0)) as database:
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_two_copies_each_keep_their_own_battle(played):
    first, second = played.path, open_battle(played.path)
    play(played, "damage", unit="Ashen Horde", amount=1)
    play(second, "damage", unit="Third Dragon", amount=2)
    assert "another copy of Wartable" in second.autosave.take_notice()
    play(played, "end_turn")
    assert (played.path, second.path.name, played.autosave.take_notice()) == (
        first,
        "The Crossing 2.battle",
        "",
    )
    assert_saved(played)
    assert_saved(second)


def test_a_script_does_not_erase_steps_played_since_it_read_the_file(played):
    script = open_battle(played.path)
    play(played, "end_turn")
    script.history.undo()
    with pytest.raises(BadInput, match="another copy"):
        script.autosave.write(played.path)
    assert_saved(played)


@contextmanager
def full_disk():
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_a_full_disk_is_told_once_and_saving_catches_up(played):
    path, saved = played.path, state(played.battle)
    with full_disk():
        play(played, "end_turn")
        told = played.autosave.take_notice()
        play(played, "end_turn")
    assert "not being saved" in told
    assert (played.autosave.problem, played.autosave.take_notice(), played.history.head) == (told, "", 5)
    assert state(open_battle(path).battle) == saved
    played.autosave.save()
    assert "Nothing was lost" in played.autosave.take_notice()
    assert list(path.parent.iterdir()) == [path]
    assert_saved(played)


def test_a_folder_that_cannot_be_written_does_not_stop_play(tmp_path, own_home):
    (own_home / "battles").touch()
    opened = opened_scenario(tmp_path)
    play(opened, "end_turn")
    assert "cannot be written" in opened.autosave.problem
    opened.save_as(tmp_path / "elsewhere.battle")
    play(opened, "end_turn")
    assert_saved(opened)
    assert [each.path.name for each in recent_battles()] == ["elsewhere.battle"]


def test_heavy_art_is_written_while_play_goes_on(tmp_path, own_home, monkeypatch):
    monkeypatch.setattr("game.session.autosave.HEAVY_ART", 0)
    (own_home / "battles").touch()
    opened = opened_scenario(tmp_path)
    for _ in range(4):
        play(opened, "end_turn")
    assert "cannot be written" in opened.autosave.problem
    (own_home / "battles").unlink()
    play(opened, "end_turn")
    opened.undo()
    assert len(recent_battles()) == 1
    assert_saved(opened)


def test_a_lock_only_delays_saving(played):
    path = played.path
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        play(played, "end_turn")
        assert "locked" in played.autosave.problem
    played.autosave.save()
    assert played.path == path
    assert_saved(played)


def test_a_file_deleted_in_mid_play_is_written_anew(played):
    played.path.unlink()
    play(played, "end_turn")
    assert "moved or deleted" in played.autosave.take_notice()
    assert_saved(played)


def test_save_as_replaces_an_older_battle_but_nothing_newer_and_no_other_kind_of_file(played, tmp_path):
    other = opened_scenario(tmp_path)
    other.save_as(tmp_path / "a.battle")
    played.save_as(tmp_path / "a.battle")
    assert_saved(played)
    altered(tmp_path / "a.battle", "PRAGMA user_version = 9")
    before = contents(tmp_path)
    for name, message in (("a.battle", "newer"), ("crossing.toml", "must end in")):
        with pytest.raises(BadInput, match=message):
            other.save_as(tmp_path / name)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["../../up", "CON", "戦" * 200, "???", "a/b:c*"])
def test_any_name_makes_a_file_in_the_battles_folder(tmp_path, own_home, name):
    opened = opened_scenario(tmp_path, f'map = "crossing.tmx"\nname = "{name}"')
    play(opened, "add", values={"name": "Scout", "side": "A"})
    assert (opened.path.parent, recent_battles()[0].name) == (own_home / "battles", name)


def test_the_start_screen_lists_how_each_battle_stands(played):
    (recent,) = recent_battles()
    assert (recent.path, recent.name, recent.system) == (played.path, "The Crossing", "Exalted 3e")
    assert recent.summary == "Round 1 · Legion against Horde"


def test_a_map_saved_anew_replaces_the_stored_one(played, tmp_path):
    played.replace_map(open_map(write_map(tmp_path / "drained.tmx", CROSSING.replace("~", "."))))
    assert assert_saved(played).battle.field.terrain((7, 0)).name == "open"
    with pytest.raises(BadInput, match=r"no longer has square \[1, 8\]"):
        played.replace_map(open_map(write_map(tmp_path / "small.tmx", "........\n" * 5)))
    assert assert_saved(played).map.name == "drained.tmx"


def test_an_unplayed_battle_is_set_up_again_on_the_new_map(tmp_path):
    opened = open_battle(write_map(tmp_path / "new.tmx"))
    orm = '<object name="Orm" type="unit" x="4" y="4"><properties>{}</properties></object>'
    orm = orm.format('<property name="side" value="A"/>')
    opened.replace_map(open_map(write_map(tmp_path / "new.tmx", objects=orm)))
    assert (opened.battle.unit("Orm").at, opened.path) == ((0, 0), None)
