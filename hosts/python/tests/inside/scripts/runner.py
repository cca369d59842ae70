import unittest

import columns_test
import entities_test
import services_test


def on_start():
    modules = (services_test, entities_test, columns_test)
    suite = unittest.TestSuite(map(unittest.defaultTestLoader.loadTestsFromModule, modules))
    result = unittest.TextTestRunner().run(suite)
    assert result.wasSuccessful() and result.testsRun > 0
