import copy
import enum
import gc
import inspect
import pickle
import random
import types
from concurrent.futures import ThreadPoolExecutor
from unittest import TestCase

import demi
import numpy
import rustic
import troupe
from troupe import Entity, Error, Game, Hierarchy, Tags, Timer, Transform3D, World
from troupe.ecs import world


def round_trip(data):
    world.set_metadata(None, "data", data)
    return world.metadata(None, "data")


class Calls(TestCase):
    def test_the_package_has_three_names_and_each_group_is_a_module(self):
        from demi.tags import add
        from rustic import tags
        import troupe.transform3d

        self.assertIs(rustic, troupe)
        self.assertIs(demi, troupe)
        self.assertIs(tags, Tags)
        self.assertIs(add, Tags.add)
        self.assertIs(troupe.transform3d, Transform3D)
        with self.assertRaisesRegex(ModuleNotFoundError, "troupe.nothing"):
            import troupe.nothing

    def test_arguments_go_by_position_or_by_keyword(self):
        self.assertTrue(Tags.add(name="a", entity="room"))
        self.assertTrue(Tags.add("room", name="b"))
        self.assertTrue(Tags.add(name="mine"))
        self.assertEqual(Tags.get_all("room"), ["a", "b"])
        self.assertEqual(Tags.find_all("mine"), ["runner"])

    def test_a_call_that_does_not_fit_the_signature_is_refused(self):
        self.assertRaisesRegex(TypeError, "keyword argument 'nme'", Tags.add, None, nme="a")
        self.assertRaisesRegex(TypeError, "multiple values", Tags.add, None, "a", entity=None)
        self.assertRaisesRegex(TypeError, "at most 2", Tags.add, None, "a", "b")
        self.assertRaisesRegex(Error, "'name' is missing", Tags.add, None)
        self.assertRaisesRegex(Error, "'center' is missing", World.find_in_radius, radius=1)

    def test_help_and_inspect_know_a_service(self):
        self.assertEqual(str(inspect.signature(Hierarchy.detach)), "(entity=None, keep_world=True)")
        self.assertEqual(str(inspect.signature(troupe.Events.emit)), "(name, *arguments)")
        self.assertEqual(Hierarchy.detach.__doc__, "Makes it a root.")

    def test_a_path_handle_is_looked_up_at_each_use(self):
        desk, later = Game.scene.Room["Old Desk"], Game.scene.Later
        self.assertEqual(Entity.find(desk), "desk")
        self.assertEqual(str(desk), "Room/Old Desk")
        self.assertEqual({copy.deepcopy(desk)}, {desk})
        self.assertFalse(Entity.exists(later))
        Entity.spawn({"id": "later", "name": "Later"})
        self.assertEqual(Entity.find(later), "later")

    def test_a_subscription_is_cancelled_once(self):
        timer = Timer.after(1, print)
        self.assertEqual([timer.cancel(), timer.cancel()], [True, False])

    def test_another_thread_is_refused(self):
        with ThreadPoolExecutor() as pool:
            self.assertRaisesRegex(Error, "thread", pool.submit(Tags.add, "room", "x").result)
        self.assertFalse(Tags.has("room", "x"))


class Values(TestCase):
    def test_plain_data_comes_back_as_it_went(self):
        data = {"text": "a\0é🎭", "all": [None, True, -2**63, 0.1, [], {}], "raw": "\udcff"}
        self.assertEqual(round_trip(data), data)

    def test_what_stands_for_data_is_taken_as_data(self):
        level = enum.IntEnum("Level", ["low"]).low
        given = (numpy.float32(0.5), numpy.int64(3), numpy.bool_(True), numpy.eye(2), range(2),
                 types.MappingProxyType({"a": level}), b"bytes")
        self.assertEqual(round_trip(given),
                         [0.5, 3, True, [[1, 0], [0, 1]], [0, 1], {"a": 1}, "bytes"])
        self.assertIn("room", World.find_in_radius(numpy.array([1, 2, 3]), numpy.float32(0)))

    def test_what_cannot_cross_is_refused(self):
        class Endless:
            def tolist(self):
                return Endless()

        cycle = []
        cycle.append(cycle)
        self.assertRaisesRegex(Error, "64 bits", round_trip, 2**63)
        self.assertRaisesRegex(Error, "contains itself", round_trip, cycle)
        self.assertRaisesRegex(Error, "64 deep", round_trip, Endless())
        self.assertRaisesRegex(Error, "at most 1048576", round_trip, [0] * (2**20 + 1))
        self.assertRaisesRegex(Error, "plain data", round_trip, [object()])
        self.assertRaises(UnicodeEncodeError, round_trip, "\ud800")

    def test_a_list_that_changes_while_it_crosses_goes_as_it_was(self):
        class Clearing:
            def tolist(self):
                given.clear()
                return 0

        given = ["first " * 9, Clearing(), "last " * 9]
        self.assertEqual(round_trip(given), ["first " * 9, 0, "last " * 9])

    def test_a_finalizer_cannot_spoil_results_as_they_are_read(self):
        class Meddler:
            def __init__(self):
                self.cycle = self

            def __del__(self):
                try:
                    world.metadata("room", "noise")
                except Error:
                    pass

        data = [[f"word {number}"] for number in range(3000)]
        world.set_metadata("room", "noise", ["x" * 100] * 3000)
        world.set_metadata(None, "data", data)
        gc.collect()
        Meddler()
        self.assertEqual(world.metadata(None, "data"), data)


class Random(TestCase):
    def test_seeding_repeats_every_function(self):
        def draw(seed):
            random.seed(seed)
            return [random.random(), random.gauss(), random.randrange(2**100),
                    random.sample(range(9), 3), random.randbytes(3)]

        self.assertEqual(draw(5), draw(5))
        self.assertEqual(draw("five"), draw("five"))
        self.assertNotEqual(draw(5), draw(6))

    def test_bits_fill_their_range(self):
        for count in (0, 1, 64, 65, 128):
            drawn = max(random.getrandbits(count) for _ in range(64))
            self.assertEqual(drawn.bit_length(), count)

    def test_a_generator_of_ones_own_is_pythons(self):
        self.assertEqual(pickle.loads(pickle.dumps(random.Random(1))).randrange(1000), 137)
