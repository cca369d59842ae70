from __future__ import annotations

import copy
import dataclasses
import enum
import pickle
from dataclasses import field
from typing import ClassVar, NamedTuple
from unittest import TestCase

import numpy
from troupe import Components, Entity, Error, Hierarchy, ecs
from troupe.ecs import ChildOf, Component, Disabled, Each, Handle, Name, Part, Relationship, world
from troupe.ecs.components import Cargo, Transform3D


class Point(Component):
    dimensions: ClassVar[int] = 2
    x: ecs.float32 = 0
    y: numpy.float32 = 0

    @property
    def total(self):
        return self.x + self.y


class Label(Component):
    text: str
    size: ecs.uint8 = 12
    about: Handle | None = None


class Marked(Component):
    pass


class Rare(Component, sparse=True):
    level: int = 1


class Bag(Component):
    items: list[str] = field(default_factory=list)


class Likes(Relationship):
    pass


class Owes(Relationship, exclusive=True, cascade=True):
    coins: int = 0


class Remembers(Relationship):
    moments: list[str] = field(default_factory=list)


class Colour(enum.Enum):
    RED = "red"


class Pair(NamedTuple):
    colour: Colour
    count: int


class Rich(Component):
    pairs: dict[int, Pair] = field(default_factory=dict)
    seen: set[tuple[int, int]] = field(default_factory=set)
    inner: Later | None = None


@dataclasses.dataclass
class Later:
    colours: tuple[Colour, ...]


class WorldCase(TestCase):
    def setUp(self):
        everything = world.query(include_disabled=True)
        before = set(everything.entities())
        self.addCleanup(lambda: world.destroy_batch(set(everything.entities()) - before))

    def keep(self, subscription):
        self.addCleanup(subscription.cancel)


class Defining(WorldCase):
    def test_a_view_acts_as_its_dataclass(self):
        view = world.get(world.spawn(Point(1, y=2)), Point)
        self.assertIsInstance(view, Point)
        self.assertEqual((view, view.total, repr(view)), (Point(1, 2), 3, "Point(x=1.0, y=2.0)"))
        self.assertEqual(dataclasses.replace(view, x=5), Point(5, 2))
        self.assertEqual(dataclasses.asdict(view), {"x": 1, "y": 2})

        kept, pickled = copy.copy(view), pickle.dumps(view)
        view.x = 9
        self.assertEqual((kept.x, pickle.loads(pickled).x, view.x), (1, 1, 9))

    def test_a_view_follows_its_entity_and_raises_after_it(self):
        first, second = world.spawn(Point(1)), world.spawn(Point(2))
        view = world.get(first, Point)
        world.set(first, Marked)
        view.x += 10
        self.assertEqual([world.get(each, Point).x for each in (first, second)], [11, 2])

        world.destroy(first)
        world.spawn(Point)
        self.assertRaisesRegex(Error, "not alive", getattr, view, "x")

    def test_a_wrong_field_or_value_is_refused(self):
        view = world.get(world.spawn(Label("a")), Label)
        self.assertRaisesRegex(AttributeError, "no field 'txet'", setattr, view, "txet", "b")
        self.assertRaisesRegex(Error, "Label.size", setattr, view, "size", 256)
        self.assertRaisesRegex(Error, "Label.text", world.spawn, Label(5))
        self.assertRaisesRegex(TypeError, "expected a component", world.spawn, 5)
        self.assertEqual(view, Label("a"))

    def test_an_object_is_held_itself_and_cloned_deeply(self):
        bag = Bag(["rope"])
        owner = world.spawn(bag)
        self.assertIs(world.get(owner, Bag), bag)

        world.get(world.clone(owner), Bag).items.append("lamp")
        self.assertEqual(bag.items, ["rope"])

    def test_requirements_arrive_unless_they_are_given(self):
        class Ship(Component, requires=[Point(3, 4), Bag, Marked]):
            pass

        first, second = world.spawn(Ship), world.spawn(Ship, Point(1, 1))
        self.assertEqual([world.get(ship, Point).x for ship in (first, second)], [3, 1])
        self.assertIsNot(world.get(first, Bag), world.get(second, Bag))
        self.assertTrue(world.has(first, Marked))

    def test_an_object_with_no_default_must_be_given(self):
        class Deck(Component):
            cards: list[int]

        self.assertRaisesRegex(TypeError, "needs an instance", world.spawn, Deck)
        self.assertRaisesRegex(TypeError, "cards", world.spawn, {"Deck": {}})
        self.assertRaisesRegex(TypeError, "crads", world.spawn, {"Deck": {"crads": []}})

    def test_a_definition_may_be_repeated_but_not_changed(self):
        def define(annotation):
            return type("Twice", (Component,), {"__annotations__": {"value": annotation}})

        entity = world.spawn(define(int)(7))
        self.assertEqual(world.get(entity, define(int)).value, 7)
        self.assertRaisesRegex(Error, "already defined differently", define, float)

    def test_an_abstract_class_shares_its_fields(self):
        class Meter(Component, abstract=True):
            amount: float = 1

        class Fuel(Meter, name="Petrol"):
            leak: float = 0

        entity = world.spawn(Fuel(2, 3))
        self.assertEqual(Components.get(entity, "Petrol"), {"amount": 2, "leak": 3})
        self.assertRaisesRegex(TypeError, "expected a component", world.spawn, Meter())

    def test_options_that_make_no_sense_are_refused(self):
        def define(**options):
            return type("Senseless", (Component,), {}, **options)

        self.assertRaisesRegex(TypeError, "not a Relationship", define, exclusive=True)
        self.assertRaisesRegex(TypeError, "sprase", define, sprase=True)
        self.assertRaisesRegex(TypeError, "would share", define, requires=[Bag()])
        self.assertRaisesRegex(Error, "already has a component", define, name="Cargo")

    def test_components_of_the_project_and_the_engine_are_classes_too(self):
        entity = world.spawn(Cargo(class_="cold"), Transform3D(position=(1, 2, 3)))
        cargo = world.get(entity, Cargo)
        self.assertEqual((cargo.tons, cargo.class_, cargo.max_32load), (10, "cold", 3))
        self.assertRaisesRegex(Error, "tons", setattr, cargo, "tons", -1)
        with self.assertRaises(TypeError):
            world.get(entity, Transform3D).position[0] = 5

        self.assertIs(ecs.component("Point"), Point)
        self.assertRaisesRegex(Error, "Nothing", ecs.component, "Nothing")

    def test_an_object_becomes_data_and_comes_back_by_its_annotations(self):
        rich = Rich({3: Pair(Colour.RED, 2)}, {(1, 2), (0, 5)}, Later((Colour.RED,)))
        data = Components.get(world.spawn(rich), "Rich")
        self.assertEqual(data["seen"], [[0, 5], [1, 2]])

        other = world.spawn()
        Components.set(other, "Rich", data)
        self.assertEqual(repr(world.get(other, Rich).pairs), repr(rich.pairs))
        self.assertEqual(world.get(other, Rich), rich)

    def test_an_object_that_is_not_data_needs_a_serializer(self):
        class Wave(Component):
            samples: numpy.ndarray

            def serialize(self):
                return {"samples": self.samples}

            @classmethod
            def deserialize(cls, data):
                return cls(numpy.array(data["samples"]))

        entity = world.spawn(Wave(numpy.arange(3)), Bag([object()]))
        Components.set(entity, "Wave", Components.get(entity, "Wave"))
        self.assertEqual(world.get(entity, Wave).samples.sum(), 3)
        self.assertRaisesRegex(Error, "Bag.items.*serialize", Components.get, entity, "Bag")

    def test_stored_fields_may_have_a_serializer(self):
        class Money(Component):
            cents: int = 0

            def serialize(self):
                return {"dollars": self.cents / 100}

            @classmethod
            def deserialize(cls, data):
                return cls(round(data["dollars"] * 100))

        entity = world.spawn(Money(250))
        self.assertEqual(Components.get(entity, "Money"), {"dollars": 2.5})
        Components.set(entity, "Money", {"dollars": 4})
        self.assertEqual(world.get(entity, Money).cents, 400)

    def test_a_copier_cannot_change_the_world(self):
        class Meddler(Component, objects=True):
            def __deepcopy__(self, memo):
                world.spawn()

        self.assertRaisesRegex(Error, "while it copies", world.clone, world.spawn(Meddler()))


class Changing(WorldCase):
    def test_what_is_absent_answers_or_raises(self):
        dead = world.spawn(Point)
        world.destroy(dead)
        for entity in (dead, "nobody", -1):
            self.assertEqual((world.try_get(entity, Point), world.has(entity, Point)),
                             (None, False))
            self.assertFalse(world.alive(entity))
            self.assertRaises(Error, world.get, entity, Point)
            self.assertRaises(Error, world.set, entity, Point)
            world.remove(entity, Point)
        self.assertRaisesRegex(Error, "has no Marked", world.get, "room", Marked)

    def test_changes_wait_for_the_end_of_a_scope_or_a_frame(self):
        with world.defer():
            entity = world.spawn(Point)
            self.assertFalse(world.alive(entity))
        self.assertTrue(world.alive(entity))

        world.commands.remove(entity, Point)
        self.assertTrue(world.has(entity, Point))

    def test_however_a_loop_is_left_its_changes_apply_at_once(self):
        entity = world.spawn(Point)
        for _ in world.query(Point):
            world.set(entity, Marked)
            self.assertFalse(world.has(entity, Marked))
            break
        self.assertTrue(world.has(entity, Marked))

        removed = []
        self.keep(world.on_remove(Marked)(removed.append))
        with self.assertRaises(KeyError):
            for _ in world.query(Point).batches():
                world.remove(entity, Marked)
                raise KeyError
        self.assertEqual(removed, [entity])

    def test_observers_hear_of_each_change(self):
        heard = []
        self.keep(world.on_add(Point)(lambda e: heard.append(("add", world.get(e, Point).x))))
        self.keep(world.on_set(Point)(lambda e: heard.append(("set", world.get(e, Point).x))))
        self.keep(world.on_remove(Likes)(lambda e, target: heard.append(("remove", target))))

        friend = world.spawn()
        entity = world.spawn(Point(1), Likes(friend))
        world.set(entity, Point(2))
        world.destroy(friend)
        self.assertEqual(heard, [("add", 1), ("set", 1), ("set", 2), ("remove", friend)])

    def test_links_go_by_their_targets(self):
        first, second = world.spawn(), world.spawn(Name("Second"))
        entity = world.spawn(Likes(first), Likes("Second"), Remembers(second, ["tea"]))
        self.assertEqual(world.targets(entity, Likes), [first, second])
        self.assertEqual(world.sources(second, Likes), [entity])
        self.assertEqual(world.get(entity, Remembers), Remembers(second, ["tea"]))
        self.assertFalse(world.has(entity, Likes("nobody")))
        self.assertEqual(list(world.query(Likes(second))), [(entity, Likes(second))])

        world.remove(entity, Likes(first))
        self.assertEqual(world.get(entity, Likes).target, second)

    def test_an_exclusive_link_is_replaced_and_a_cascade_destroys(self):
        first, second = world.spawn(), world.spawn()
        debtor = world.spawn(Owes(first, 5))
        world.set(debtor, Owes(second, 7))
        self.assertEqual(world.get(debtor, Owes), Owes(second, 7))
        world.destroy(second)
        self.assertFalse(world.alive(debtor))

    def test_a_clone_points_at_its_own_parts(self):
        root = world.spawn()
        world.spawn(ChildOf(root), Label("mine", about=root))
        twin = world.clone(root)
        self.assertEqual(world.get(world.sources(twin, ChildOf)[0], Label).about, twin)

    def test_resources_and_metadata(self):
        class Score(Component):
            points: int = 0

        self.assertIsNone(world.try_resource(Score))
        self.assertRaisesRegex(Error, "no resource Score", world.resource, Score)
        world.set_resource(Score(3), Bag(["key"]))
        world.resource(Score).points += 1
        self.assertEqual((world.resource(Score), world.resource(Bag)), (Score(4), Bag(["key"])))

        world.set_metadata("room", "owner", {"name": "Ada"})
        self.assertEqual(world.metadata("room", "owner"), {"name": "Ada"})
        world.set_metadata("room", "owner", None)
        self.assertIsNone(world.metadata("room", "owner"))


class Querying(WorldCase):
    def test_each_filter_narrows_the_matches(self):
        plain, marked = world.spawn(Point(1)), world.spawn(Point(2), Marked)
        rare, hidden = world.spawn(Point(3), Rare(7), Bag), world.spawn(Point(4), Disabled)

        def matches(**filters):
            return set(world.query(Point, **filters).entities())

        self.assertEqual(matches(), {plain, marked, rare})
        self.assertEqual(matches(having=[Marked]), {marked})
        self.assertEqual(matches(without=[Marked, Rare]), {plain})
        self.assertEqual(matches(any_of=[Marked, Bag]), {marked, rare})
        self.assertIn(hidden, matches(include_disabled=True))
        self.assertEqual(list(world.query(Rare, Point, Bag)), [(rare, Rare(7), Point(3), Bag())])
        self.assertRaisesRegex(TypeError, "not an instance", world.query, Point(1))

    def test_writes_count_as_changes_and_reads_do_not(self):
        entity = world.spawn(Point, Bag)
        changes = world.query(changed=[Point, Bag])
        self.assertEqual(changes.entities(), [entity])

        for action, seen in [
            (lambda: world.get(entity, Point).x + len(world.get(entity, Bag).items), []),
            (lambda: [batch.get(Point).sum() for batch in world.query(Point).batches()], []),
            (lambda: [batch.get_mut(Point) for batch in world.query(Point).batches()], [entity]),
            (lambda: setattr(world.get(entity, Point), "x", 1), [entity]),
            (lambda: world.get_mut(entity, Bag), [entity]),
            (lambda: world.mark_dirty(entity, Bag), [entity]),
        ]:
            action()
            self.assertEqual(changes.entities(), seen)

    def test_a_target_given_by_name_is_looked_up_for_each_loop(self):
        query = world.query(Likes("Idol"))
        for _ in range(3):
            idol = world.spawn(Name("Idol"))
            fan = world.spawn(Likes(idol))
            self.assertEqual(query.entities(), [fan])
            world.destroy(idol)

    def test_entering_and_leaving(self):
        early, heard = world.spawn(Point(1)), []
        query = world.query(Point, without=[Marked])
        self.keep(query.on_enter(heard.append))
        self.keep(query.on_leave(lambda entity: heard.append(world.get(entity, Point).x)))

        late = world.spawn(Point(2))
        world.set(early, Marked)
        self.assertEqual(heard, [early, late, 1])


class Spawning(WorldCase):
    def test_a_batch_has_its_final_values_before_any_observer_runs(self):
        seen = []
        self.keep(world.on_add(Point)(lambda entity: seen.append(world.get(entity, Point).total)))
        spawned = world.spawn_batch(3, Each(Point(y=10), x=range(3)), Bag(["a"]), Rare)
        self.assertEqual(seen, [10, 11, 12])

        world.get(spawned[0], Bag).items.clear()
        self.assertEqual([world.get(each, Bag).items for each in spawned], [[], ["a"], ["a"]])

    def test_a_batch_takes_arrays_of_any_type_and_stride(self):
        grid = numpy.arange(6).reshape(2, 3)
        first, second = world.spawn_batch(
            2, Each(Point, x=grid[:, 1]), Each(Transform3D, position=grid, scale=[(1, 2, 3)] * 2))
        self.assertEqual(world.get(second, Point).x, 4)
        self.assertEqual(world.get(second, Transform3D), Transform3D((3, 4, 5), scale=(1, 2, 3)))

    def test_a_batch_that_is_wrong_spawns_nothing(self):
        class Small(Component):
            value: ecs.uint8 = 0

        for kind, words, arguments in [
            (Error, "one value for each", (3, Each(Point, x=[1, 2]))),
            (TypeError, "no field 'z'", (1, Each(Point, z=[1]))),
            (ValueError, "shape", (2, Each(Point, x=numpy.ones((1, 2))))),
            (ValueError, "cannot hold", (1, Point, Each(Small, value=numpy.array([256])))),
            (OverflowError, "", (1, Point, Each(Small, value=[256]))),
            (Error, "not packed", (1, Point, Each(Label, size=[1]))),
            (Error, "room for", (10**9, Point)),
            (Error, "count", (-1, Point)),
        ]:
            self.assertRaisesRegex(kind, words, world.spawn_batch, *arguments)
        self.assertEqual((world.spawn_batch(0, Point), world.query(Point).count()), ([], 0))

    def test_a_prefab_is_data_until_it_is_spawned(self):
        added = []
        self.keep(world.on_add(Point)(added.append))
        world.add_prefab("Tree", Point(1, 2), {"Bag": {"items": ["nest"]}}, children=[
            Part(Name("Left"), children=[Part(Name("Leaf"))]), Part(Name("Right"))])
        self.assertEqual(added, [])

        first = world.spawn_prefab("Tree", Name("Oak"), {"Point": {"y": 9}})
        second = world.spawn_prefab("Tree", Point(y=9))
        world.get(first, Bag).items.clear()
        self.assertEqual([world.get(each, Point) for each in added], [Point(1, 9), Point(0, 9)])
        self.assertEqual(world.get(second, Bag).items, ["nest"])
        self.assertTrue(Entity.exists("Oak/Left/Leaf"))
        self.assertEqual([world.get(each, Name).value for each in world.sources(first, ChildOf)],
                         ["Left", "Right"])

        world.capture_prefab("Copy", first)
        self.assertEqual(len(Hierarchy.get_children(world.spawn_prefab("Copy"))), 2)
        self.assertRaisesRegex(Error, "no prefab", world.spawn_prefab, "Bush")
