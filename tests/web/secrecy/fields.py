"""Whether each stored field is kept from Ann, a player. To declare a new one, add its name to a line of its class.

public(Class, "a b")    She may learn it, at least in part or by its effects. Structs inside it have their own lines.
secret(Class, "c d")    Nothing that she can fetch may change with it, or with anything inside it.
    unless=             says when she may know it after all.
    dice="3d7"          gives the other value, for a field that would not survive a marker.
hidden(Class, when=)    Every field is secret while this holds, but for those named in `by`, which decide it.
"""

from typing import get_args

from rules.log import Audience, Entry, GameTime, InlineRoll, Post, Wording
from rules.state import (
    afflictions,
    book,
    bx,
    calendar,
    charts,
    clock,
    crawl,
    effects,
    encounters,
    fight,
    haul,
    hirelings,
    items,
    library,
    roll_under,
    traps,
)
from rules.state.adventures import Adventure, Original
from rules.state.creature import Aim, Creature, Readied, Turn
from rules.state.game import Award, Game
from rules.state.journal import JournalPage
from rules.state.journey import Explored, Journey, Straying, Today
from rules.state.looks import Look
from rules.state.map_spells import MapSpell
from rules.state.orders import Halt, Order, Orders, StandingOrders, Stop
from rules.state.projects import Project
from rules.state.regions import Hex, Region, Underlay
from rules.state.settlements import BankAccount, Hearsay, Lodging, Rumour, Settlement, Visit
from rules.state.wilds import Provisions, Sighting, Wilds
from tests.web.secrecy.markers import hidden, public, secret
from vtt import models

# The twin that keeps secrets has these marked before each command, since no command changes them.
TRUE_NAMES = {(kind, name) for kind in (bx.StatBlock, roll_under.Foe) for name in ("name", "notes")}


def _handed_out(ann):
    notes = [each for each in ann.game.library.values() if each.kind == "note" and each.is_shown_to(ann.seat)]
    here = ann.game.places.get(ann.game.crawl.place)
    faces = [each.picture for each in ann.game.looks.values() if _is_met(each, ann)]
    return [*(picture for note in notes for picture in note.pictures), *faces, here and here.picture]


def _has_heard(rumour, ann):
    return any(rumour in each.rumours for key, each in ann.game.hearsay.items() if ann.game.owners.get(key) == ann.seat)


def _is_for_hers(orders, by_creature, ann):
    return any(each is orders and ann.game.owners.get(key) == ann.seat for key, each in by_creature.items())


def _is_met(look, ann):
    return any(each.name.casefold() == look.name.casefold() and not each.hidden for each in ann.game.roster())


public(Game, "book clock stash crawl atlas search fight creatures prompts rolled places projects library")
public(Game, "charts boards tokens sketches map_spells owners notes looks")
secret(Game, "watch morale awards adventures encounters")

# The rulebook
public(book.Book, "preset changes classes wares spells conditions deleted rulings")
public(bx.CharacterClass, "key name hit_die levels first_level requires prime may_not_lower xp_bonus languages armour")
public(bx.CharacterClass, "weapons_only weapons_except spell_list listen secret_doors traps identify infravision")
public(bx.CharacterClass, "defensive missile_bonus defence_against_large backstab thief_skills turns_undead immune")
public(bx.Level, "xp hit_dice thac0 saves slots")
public(bx.Spell, "key name list level range duration reverses text needs_hit powers")
public(
    items.Ware,
    "key name kind price bundle weight damage qualities ranges house_ranges ammunition armour heals",
)
public(items.Ware, "harms spares powers needs")
public(roll_under.Rulings, "skills bands attribute_points least_attribute most_attribute skill_points most_rank")
public(roll_under.Rulings, "mind_skills")
public(roll_under.Rulings, "melee_skill missile_skill magic_skill low_spell_mp high_spell_mp starting_silver armour")

# Creatures
hidden(Creature, by="id hidden is_character", when=lambda it, ann: it.hidden)
public(Creature, "name sheet order side employer portrait benched buried last_words number fled fall")
public(Creature, "deleted summoned conditions venoms")
secret(
    Creature, "pack falls ticked mending wounded daily used turn aim readied shot", unless=lambda it, _: it.is_character
)
secret(Creature, "hurt_at seared")
# That a monster is hurt is public.
secret(Creature, "hp max_hp", unless=lambda it, ann: it.is_character or it.hp > it.max_hp - 10)
hidden(Look, by="name", when=lambda it, ann: not _is_met(it, ann))
public(Look, "picture emblem size")
public(Turn, "spell spell_lost leaving defensive moved action gait feet further moved_after last_blow")
public(Aim, "weapon target situation")
public(Readied, "trigger last_round")
public(afflictions.Fall, "kind blow from_second prone cause")
hidden(afflictions.Condition, by="hidden", when=lambda it, ann: it.hidden)
public(afflictions.Condition, "name id until to_next_turn key bars tags ends effects source level")
public(afflictions.Condition, "weapon form powers")
secret(afflictions.Condition, "origin true_form")
hidden(afflictions.Venom, by="hidden", when=lambda it, ann: it.hidden)
public(afflictions.Venom, "name id due interval saves dice modifier")
public(afflictions.Venom, "save")
secret(afflictions.Condition, "tied_to")
public(afflictions.Hazard, "name save modifier rule magical swallowed effects tags until source level unknown recurs")
secret(afflictions.Hazard, "true_name alignment aimed choice spot")
public(afflictions.ConditionKind, "name text also bars tags ends effects")
# Whatever holds a power says whether it is secret.
for kind in (effects.Power, effects.Targets, *get_args(effects.Effect)):
    public(kind, " ".join(kind.__struct_fields__))

# Hirelings and the calendar
public(Game, "calendar calendar_events hirelings job_markets upkeep activities")
public(Creature, "share")
public(hirelings.Hireling, "id name kind employer wage trade count wartime charged_through owed left")
secret(hirelings.Hireling, "loyalty quitting fielded")
public(hirelings.JobMarket, "applicants asked_on ill_will")
public(hirelings.Applicant, "id name trade wage share count hesitant")
public(hirelings.Upkeep, "standard owed")
public(calendar.Calendar, "months weekdays offset first_weekday")
public(calendar.Month, "name days")
public(calendar.Activity, "text ends cost")
hidden(calendar.CalendarEvent, by="secret", when=lambda it, ann: it.secret)
public(calendar.CalendarEvent, "id text day every")

# B/X sheets
public(bx.Adventurer, "character_class abilities level xp alignment languages spellbook prepared may_prepare recipes")
public(bx.Adventurer, "slept_on_xp overrides powers")
public(bx.Learned, "spell source debt")
public(bx.Prepared, "spell spent")
hidden(bx.Rolled, when=lambda it, ann: it is not ann.game.rolled.get(ann.seat))
public(bx.Rolled, "scores token")
secret(bx.StatBlock, "name ac stars thac0 routines move saves morale xp treasure tags notes")
secret(bx.StatBlock, "key alignments", lair="7d6")
secret(bx.StatBlock, "powers", hd="7+1", hp="7d8+1", appearing="7d4")
secret(bx.NaturalAttack, "name times", damage="7d4")
secret(bx.StatBlock, spells=("m_sleep", "m_web"))
public(Project, "id order creature kind spell gold days ingredients fixed_laboratory ends")

# 3d6 sheets
public(roll_under.Hero, "body mind skills extra_perception extra_mp mp_spent burden knacks points ledger locks asked")
secret(roll_under.Hero, deeds=[0, 2])
public(roll_under.Knack, "id kind name modifier powers")
public(roll_under.Purchase, "id what cost name")
public(roll_under.Lock, "skill situation day at made asked")
public(roll_under.Asked, "token attribute skill situation blind modifier_hidden")
secret(roll_under.Asked, "modifier", unless=lambda it, ann: not it.modifier_hidden)
secret(
    roll_under.Foe,
    "name body mind skill defence attack missile depth notes powers",
    hp="77",
    damage="7d6",
    appearing="7",
)

# Gear
public(items.Pack, "items coins counted")
secret(items.Item, "used", unless=lambda it, ann: it.truth and it.truth.identified)
public(items.Item, "id name ware count equipped weight apart found glows clings lit tries")
secret(items.Item, "truth", unless=lambda it, ann: it.truth and it.truth.identified)
secret(items.Item, "writing", unless=lambda it, ann: it.writing and it.writing.opened)
hidden(items.Truth, by="identified", when=lambda it, ann: not it.identified)
public(items.Truth, "name bonus cursed bound magic note ware powers key users charges")
hidden(items.Writing, by="opened", when=lambda it, ann: not it.opened)
public(items.Writing, "spells recipes")
secret(items.Writing, "text language")
public(items.Recipe, "spell ingredients")

# The haul
public(Game, "carriers caches chase")
public(Creature, "hauls hauls_most")
public(items.Item, "appraised guessed counted")
secret(items.Item, "worth")
secret(items.Pack, "sold")
public(haul.Carrier, "id kind name order hauls rider waits stood hungry fed_on")
public(haul.Cache, "id name day pack place believed lost")
secret(haul.Cache, "spot gone")
public(haul.Chase, "token round tried")
secret(haul.Chase, "gap")

# Time and fights
public(clock.Clock, "token now")
secret(clock.Clock, "owed")
public(fight.Fight, "token began round phase order initiative turn stage surprised had_declarations low_ceiling")
secret(fight.Morale, "token due faced passes broken")
public(fight.SavePrompt, "id token creature order hazard tick")
secret(fight.PowerPrompt, "id token creature order power item targets done")
public(fight.CleavePrompt, "id token creature order weapon blow situation")
secret(Award, "reason xp earners order story")

# Orders. Of another's, she may learn that they are given.
public(Game, "orders standing_orders")
hidden(Orders, by="seat by_gm", when=lambda it, ann: not _is_for_hers(it, ann.game.orders, ann))
public(Orders, "round steps fallback second_target fallen")
public(Order, "command words")
public(StandingOrders, "action")
secret(StandingOrders, "help_fallen roll_saves", unless=lambda it, ann: _is_for_hers(it, ann.game.standing_orders, ann))
secret(Game, "halt")
secret(Halt, "stops passed")
secret(Stop, "key kind words creature")

# The crawl
public(crawl.Crawl, "pace feet order lights place extent lead rested_at rest_due")
public(crawl.Extent, "chart area")
secret(crawl.Crawl, "depth", unless=lambda it, ann: not it.depth)
public(crawl.Light, "id name bearer radius item until left warned level")
secret(crawl.Watch, "chance next_check token coming behind table drawn drawn_before tripped warned")
secret(crawl.Draw, "token table lines bands monsters")
secret(crawl.Band, "monster count hit_points wounds wounded_on")
hidden(crawl.Place, by="id", when=lambda it, ann: it.id != ann.game.crawl.place)
public(crawl.Place, "public_name aloud picture features tries visited")
secret(crawl.Place, "name key adventure", unless=lambda it, ann: not it.is_keyed)
secret(crawl.Place, "level pictures memory roused")
secret(crawl.Memory, "kind text day monster")
secret(Adventure, "id name order notes pictures tables above_ground originals")
secret(Original, "read saved")
secret(crawl.Place, "order notes monsters loot table")
hidden(crawl.Feature, by="id state", when=lambda it, ann: it.state != "shown")
public(crawl.Feature, "kind text")
public(crawl.Feature, "trap")
public(traps.Trap, "state tried")
secret(traps.Trap, "power trigger chance attack resets")
secret(traps.Tripped, "place feature victims cell goal walkers")
public(crawl.Place, "doors")
public(crawl.PlaceDoor, "id name door open")
secret(crawl.PlaceDoor, "to")
public(crawl.Search, "label longest rule kind place items")
secret(crawl.Search, "token finds seconds spent dice truth")

# The GM's preparation
secret(library.Monster, "id sheet hit_points depth")
secret(library.RandomTable, "id name die rows note faults wanders check_every")
secret(library.Row, "low high text chance")
secret(library.MagicItem, "id name face ware bonus cursed note text language powers charges users")
secret(library.Parcel, "id name loot gone_to")
hidden(library.Note, by="id everyone seats", when=lambda it, ann: not it.is_shown_to(ann.seat))
public(library.Note, "name text pictures")
secret(encounters.Encounter, "id name notes troops")
secret(encounters.Troop, "id sheet monster name count side hit_points")

# Maps. What is public only where the party has seen it is varied by `MapWorld.keep_secrets`.
public(charts.Atlas, "shown")
secret(charts.Atlas, "prepared keying")
hidden(charts.Chart, by="id", when=lambda it, ann: it.id != ann.game.atlas.shown)
public(charts.Chart, "shape feet floor walls doors marks rooms stairs lamps backdrop lit")
secret(charts.Chart, "name order pins passages entrance")
secret(charts.Chart, "origin", unless=lambda it, ann: it.backdrop)
public(charts.Door, "kind feature spiked tried")
secret(charts.Door, "leaf locked stuck barred")
public(charts.Stairs, "up heading")
secret(charts.Stairs, "to end")
public(charts.Mark, "place cells")
public(charts.Backdrop, "picture cell left top look")
secret(charts.Backdrop, "width height")
public(charts.Board, "seen revealed veiled open seen_open")
secret(charts.Board, "passed left_at depth")
public(charts.Token, "chart cell")
hidden(charts.Sketch, by="chart secret", when=lambda it, ann: it.secret)
public(charts.Sketch, "seat points")
public(MapSpell, "id chart cell hazard known leaf lock raised breached dug area power inside")

# Wilderness maps. Players are shown what the party has noted of a hex, and never the hex itself.
public(Game, "regions")
public(Region, "id miles layout hexes underlay")
public(Region, "name order")
public(Hex, "terrain roads rivers label symbol hidden notes place entrance chart")
hidden(Hex, when=lambda it, ann: any(it is land for each in ann.game.regions.values() for land in each.hexes.values()))
public(Underlay, "picture width height across down left top shown uncovered")

# The journey
public(Game, "journey explored")
secret(Game, "straying")
public(Journey, "region at route proposed proposer trail yards terrain road destination yards_left by guided own_miles")
public(Journey, "on_the_road knows_lost weather weather_day today days_marched must_rest yards_gone days_gone")
public(Today, "doing ends stage marched steered whole")
public(Explored, "hexes visited")
secret(Straying, "since at veer trail yards seen misnoted not_visited")

# Living off the land
public(Game, "provisions")
public(Provisions, "due fresh fresh_until drunk spring water boarded forages hungry thirsty watches")
secret(Game, "wilds")
secret(Wilds, "checks chance tables tonight sightings")
secret(Sighting, "token title text troops watch quarry stage creatures reserve surprised mood cornered")

# Town
public(Game, "settlements visit accounts lodgings hearsay")
public(Settlement, "id name size prices gear_rate treasure_rate changing_fee bank deposit_fee temple own_prices")
public(Visit, "settlement yards_gone spot")
public(BankAccount, "copper")
public(Lodging, "settlement room first last")
public(Hearsay, "rumours")
hidden(Rumour, by="shared", when=lambda it, ann: not it.shared and not _has_heard(it, ann))
public(Rumour, "text day where")

# The journal is everyone's.
public(Game, "journal")
public(JournalPage, "id version title kind status text author at removed former_titles")
public(models.JournalVersion, "id campaign page number data")

# The log
hidden(Entry, by="id audience", when=lambda it, ann: not (it.audience.everyone or ann.seat in it.audience.seats))
public(Entry, "kind text speaker result rule working aside about hp_change story game_time post")
public(Post, "markdown seat author in_character portrait emblem rolls edited earlier removed_by")
public(InlineRoll, "typed name result working")
public(Wording, "markdown at")
public(GameTime, "day time date")
secret(Entry, "secret attacker")
public(Audience, "everyone gm seats")

# Tables. A column that holds JSON is public here, as its struct is declared above.
public(models.Thing, "id campaign key data")
public(models.Character, "id campaign key owner name sheet in_play")
secret(models.Character, "notes", unless=lambda it, ann: it.owner_id == ann.seat)
public(models.LogEntry, "id campaign key audience about data story undone at")
secret(models.LogEntry, "step")
secret(models.LogEntry, "words", unless=lambda it, ann: it.audience == "*" or ann.seat in it.audience)
public(models.Step, "id campaign seat")
secret(models.Step, "key answer handle label record redo")
public(models.Campaign, "id name format epoch created is_demo deleted folder_of folder_preset")
secret(models.Campaign, "invite revision")
public(models.Seat, "id campaign account name is_gm removed place")
secret(models.Seat, "token discord_user frame", unless=lambda it, ann: it.id == ann.seat)
public(models.Campaign, "deadline deadline_every_hours unattended_rounds")
secret(models.Seat, "wanted", last_read=1, unless=lambda it, ann: it.id == ann.seat)
public(models.PushKey, "id public")
secret(models.PushKey, "private")
public(models.Presence, "seat seen")
secret(models.Presence, "socket process looking")
public(models.Picture, "id campaign in_note poster post made")
secret(models.Picture, "webp", unless=lambda it, ann: not it.in_note or it.id in _handed_out(ann))
public(models.Tile, "id campaign picture column row png")
public(models.Account, "id last_login is_host can_host_games")
secret(models.Account, "name password")
public(models.Destination, "id campaign seat channel options created stopped last_sent")
public(models.Destination, "retry_at not_before leased_until")
secret(models.Destination, "address failures lease testing")
secret(models.Destination, "trouble", unless=lambda it, ann: it.seat_id == ann.seat)
public(models.Notice, "id destination due expires")
secret(models.Notice, "data")
public(models.HostInvitation, "made")
secret(models.HostInvitation, "code")
