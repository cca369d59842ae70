import ctypes
import random
from concurrent.futures import ThreadPoolExecutor

import numpy
from entities_test import Bag, Marked, Rare, WorldCase
from troupe import Clock, Error, Transform3D, ecs
from troupe.ecs import Component, Each, components, world


class Spot(Component):
    x: ecs.float32 = 0
    y: ecs.float32 = 0


class Mixed(Component):
    alive: bool = True
    size: ecs.int16 = -2
    mass: float = 0.5
    friend: ecs.Handle = None


spots = world.query(Spot)

# Every way known of holding on to a column's memory. Each gives something whose [0] is a row's x.
KEEPERS = {
    "array": lambda column: numpy.asarray(column.x),
    "slice": lambda column: column[:, 0],
    "view of a view": lambda column: numpy.asarray(column).T[0][::1],
    "memoryview": lambda column: column.x.data,
    "cast memoryview": lambda column: column.data.cast("B").cast("f"),
    "memoryview of an array": lambda column: memoryview(column.reshape(-1)),
    "released buffer": lambda column: numpy.ndarray(1, "f", buffer=column.data),
    "exporter": lambda column: numpy.ndarray(1, "f", buffer=column.data.obj),
    "ctypes": lambda column: (ctypes.c_float * 1).from_buffer(column.data),
    "iterator": lambda column: column.flat,
}


def spawn(*xs):
    return world.spawn_batch(len(xs), Each(Spot, x=xs))


def xs_of(entities):
    return [world.get(entity, Spot).x for entity in entities]


def address():
    """Of the table's memory."""
    return [batch.get(Spot).ctypes.data for batch in spots.batches()]


class Arrays(WorldCase):
    def test_a_column_is_the_tables_own_memory(self):
        entities = spawn(1, 2, 3)
        for batch in spots.batches():
            array = numpy.asarray(batch.get_mut(Spot))
            self.assertEqual((array.shape, array.dtype, len(batch)), ((3, 2), "float32", 3))
            self.assertEqual(batch.entities, entities)

            array[0, 0] = 7
            world.get(entities[1], Spot).x = 8
            self.assertEqual((xs_of(entities), array[1, 0]), ([7, 8, 3], 8))

    def test_a_column_computes_as_an_array_does(self):
        def compute(column, x, y):
            column += 1
            x **= 2
            y[:] = 10 - x
            column[x > 5] *= -2
            numpy.minimum(y, 4, out=y)
            return [numpy.hypot(x, y), numpy.where(x < 0, x, 0), abs(-column).sum(axis=0),
                    numpy.ones(3) + x, column @ [1, 2], list(x), (x == y).any()]

        spawn(1, 2, 3)
        bare = numpy.array([[1, 0], [2, 0], [3, 0]], "f")
        for batch in spots.batches():
            column = batch.get_mut(Spot)
            found = compute(column, column.x, column["y"])
        numpy.testing.assert_equal(found, compute(bare, bare[:, 0], bare[:, 1]))

    def test_fields_are_assigned(self):
        [entity] = spawn(1)
        for batch in spots.batches():
            column = batch.get_mut(Spot)
            column.x += 2
            column.y = column.x
            column["x"] = 5
            self.assertRaisesRegex(AttributeError, "no field 'z'", setattr, column, "z", 1)
            self.assertRaisesRegex(AttributeError, "no field 'z'", getattr, column, "z")
        self.assertEqual(world.get(entity, Spot), Spot(5, 3))

    def test_fields_of_several_types_are_arrays_of_their_own(self):
        friend = world.spawn()
        entity = world.spawn_batch(2, Mixed)[1]
        for batch in world.query(Mixed).batches():
            column = batch.get_mut(Mixed)
            column.alive = False
            column.size *= 3
            column.mass[1] = 2
            column.friend = friend
            self.assertRaisesRegex(TypeError, "differ in type", numpy.asarray, column)
        self.assertEqual(world.get(entity, Mixed), Mixed(False, -6, 2, friend))

    def test_a_vector_is_a_tuple_in_a_view_and_a_row_in_a_column(self):
        class Body(Component):
            place: ecs.Vec3 = (1, 2, 3)
            speed: ecs.Vec3 = (0, 0, 1)

        entity = world.spawn(Body)
        for batch in world.query(Body).batches():
            body = batch.get_mut(Body)
            body.place += body.speed
            self.assertEqual((body.shape, body.place.shape), ((1, 6), (1, 3)))
        self.assertEqual(world.get(entity, Body).place, (1, 2, 4))

    def test_moving_transforms_moves_their_children(self):
        parent = world.spawn(components.Transform3D, Marked)
        child = world.spawn(components.Transform3D((1, 0, 0)), ecs.ChildOf(parent))
        self.assertEqual(Transform3D.get_position(child), (1, 0, 0))

        for batch in world.query(components.Transform3D, Marked).batches():
            batch.get_mut(components.Transform3D).position += (0, 5, 0)
        self.assertEqual(Transform3D.get_position(child), (1, 5, 0))

    def test_a_column_got_for_reading_cannot_be_written(self):
        entities = spawn(1)
        for batch in spots.batches():
            column = batch.get(Spot)
            self.assertRaisesRegex(Error, "get_mut", column.__iadd__, 1)
            self.assertRaisesRegex(Error, "get_mut", setattr, column, "x", 2)
            self.assertRaises(ValueError, numpy.asarray(column).setflags, write=True)
            self.assertRaises(TypeError, column.x.data.__setitem__, 0, 2.0)
        self.assertEqual(xs_of(entities), [1])

    def test_only_what_is_packed_and_present_has_a_column(self):
        world.spawn(Spot, Bag, Rare)
        for batch in spots.batches():
            self.assertRaisesRegex(Error, "not packed", batch.get, Bag)
            self.assertRaisesRegex(Error, "not packed", batch.get, Rare)
            self.assertRaisesRegex(Error, "have no Mixed", batch.get, Mixed)
            self.assertRaisesRegex(TypeError, "class", batch.get, "Spot")
            self.assertIsNone(batch.try_get_mut(Mixed))

    def test_a_batch_may_be_part_of_a_table(self):
        entities = spawn(1, 2, 3, 4)
        for entity in entities[1::2]:
            world.set(entity, Rare)
        for batch in world.query(Spot, Rare).batches():
            batch.get_mut(Spot).x *= 10
        self.assertEqual(xs_of(entities), [1, 20, 3, 40])

    def test_other_threads_can_work_on_an_array(self):
        entities = spawn(1, 2)
        with ThreadPoolExecutor() as pool:
            for batch in spots.batches():
                column = batch.get_mut(Spot)
                list(pool.map(lambda row: row.fill(5), numpy.asarray(column)))
                self.assertRaisesRegex(Error, "thread", pool.submit(column.__iadd__, 1).result)
        self.assertEqual(xs_of(entities), [5, 5])


class Lifetimes(WorldCase):
    def test_a_column_or_batch_raises_after_its_turn(self):
        world.spawn(Spot)
        world.spawn(Spot, Marked)
        kept = []
        for batch in spots.batches():
            for old, column in kept:
                self.assertRaisesRegex(Error, "has ended", column.__iadd__, 1)
            kept.append((batch, batch.get_mut(Spot).x))

        for batch, column in kept:
            for use in (numpy.asarray, numpy.sqrt, sum, lambda it: it.data, lambda it: it[0]):
                self.assertRaisesRegex(Error, "has ended", use, column)
            self.assertRaisesRegex(Error, "has ended", batch.get, Spot)
        self.assertEqual(len(kept), 2)

    def test_what_is_kept_reaches_no_other_entity_and_no_freed_memory(self):
        for name, keep in KEEPERS.items():
            for deferring in (False, True):
                with self.subTest(name, deferring=deferring):
                    first, *others = spawn(1, 2, 3)
                    kept = self.take(keep, deferring)

                    world.destroy(first)
                    kept[0] = 99
                    self.assertEqual(xs_of(others), [2, 3])

                    world.spawn_batch(1000, Spot)
                    kept[0] += 1
                    self.assertEqual(kept[0], 100)
                    self.assertEqual(sum(b.get(Spot).sum() for b in spots.batches()), 5)
                    world.destroy_batch(spots.entities())

    def take(self, keep, deferring):
        if deferring:
            with world.defer():
                return self.take(keep, False)
        for batch in spots.batches():
            return keep(batch.get_mut(Spot))

    def test_an_operand_that_keeps_the_array_gets_one_that_is_safe(self):
        class Keeper:
            __array_ufunc__ = None

            def __radd__(self, array):
                return array

        first, second = spawn(1, 2)
        for batch in spots.batches():
            column = batch.get_mut(Spot).x
            column += 0
            kept = column + Keeper()
        world.destroy(first)
        kept[0] = 99
        self.assertEqual(xs_of([second]), [2])

    def test_operators_follow_a_table_as_it_grows_and_shrinks(self):
        entities = []
        for count in (1, 2, -1, 500, -400):
            entities += spawn(*[0] * count)
            world.destroy_batch(entities.pop() for _ in range(-count))
            before = xs_of(entities)
            for batch in spots.batches():
                batch.get_mut(Spot).x += 1
            self.assertEqual(xs_of(entities), [x + 1 for x in before])

    def test_an_array_from_an_inner_loop_lasts_through_the_outer_one(self):
        entities = spawn(1, 2)
        for outer in spots.batches():
            array = numpy.asarray(outer.get_mut(Spot).x)
            inner = self.take(KEEPERS["array"], False)
            world.destroy(entities[0])
            inner[1] += 10
            array[1] += 100
        inner[0] = array[0] = 0
        self.assertEqual(xs_of(entities[1:]), [112])

    def test_ordinary_loops_leave_the_table_where_it_is(self):
        def with_columns():
            for batch in spots.batches():
                spot = batch.get_mut(Spot)
                x = spot.x
                x += Clock.time()
            Clock.time()

        def with_arrays_that_outlast_their_loops():
            for batch in spots.batches():
                first = numpy.asarray(batch.get_mut(Spot))
            for batch in spots.batches():
                second = numpy.asarray(batch.get(Spot))
            self.assertTrue(numpy.shares_memory(first, second))

        spawn(1, 2)
        before = address()
        with_columns()
        with_arrays_that_outlast_their_loops()
        Clock.time()
        self.assertEqual(address(), before)

        kept = self.take(KEEPERS["array"], False)
        Clock.time()
        self.assertNotEqual(address(), before)
        self.assertEqual(list(kept), [1, 2])

    def test_an_array_that_outlasts_its_loop_delays_no_change(self):
        entities, added = spawn(1), []
        self.keep(world.on_add(Marked)(added.append))
        for batch in spots.batches():
            array = numpy.asarray(batch.get(Spot))
            world.set(entities[0], Marked)
        self.assertEqual(added, entities)

        for batch in spots.batches():
            array = numpy.asarray(batch.get(Spot))
        self.assertTrue(world.alive(world.spawn()))
        self.assertEqual(array[0, 0], 1)

    def test_a_loop_in_an_observer_writes_back_only_what_it_changed(self):
        entities = spawn(1, 2)

        def observe(_):
            for batch in spots.batches():
                batch.get_mut(Spot).x[0] = 5
                self.assertEqual(batch.get(Spot).x[0], 5)
                world.get(entities[1], Spot).x = 6

        self.keep(world.on_add(Marked)(observe))
        world.spawn(Marked)
        self.assertEqual(xs_of(entities), [5, 6])

    def test_random_changes_never_let_a_stale_array_reach_another_entity(self):
        dice, model, kept = random.Random(7), {}, []

        def act(depth):
            choice = dice.randrange(7)
            if choice == 0:
                for entity in world.spawn_batch(dice.randrange(20), Spot):
                    model[entity] = 0
            elif choice == 1 and model:
                world.destroy(entity := dice.choice(list(model)))
                del model[entity]
            elif choice == 2 and model:
                dice.choice([world.set, world.remove])(dice.choice(list(model)), Marked)
            elif choice == 3 and kept:
                array, handles = dice.choice(kept)
                array[:, 1] = [handle % 2**20 for handle in handles]
            elif choice == 4 and depth < 3:
                with world.defer():
                    act(depth + 1)
            elif depth < 3:
                for batch in spots.batches():
                    batch.get_mut(Spot).x = (value := dice.randrange(100))
                    model.update((entity, value) for entity in batch.entities if entity in model)
                    if dice.random() < 0.3:
                        kept[:] = [*kept[-5:], (batch.get_mut(Spot)[:], batch.entities)]
                    if dice.random() < 0.2:
                        break
                    if dice.random() < 0.5:
                        act(3)

        for _ in range(300):
            act(0)
            found = {entity: (spot.x, spot.y) for entity, spot in spots}
            self.assertEqual({entity: x for entity, (x, _) in found.items()}, model)
            self.assertTrue(all(y in (0, entity % 2**20) for entity, (_, y) in found.items()))
