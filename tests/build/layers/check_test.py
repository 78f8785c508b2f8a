"""Runs check.py on a small tree that keeps the rules, and on that tree with one fault added."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

GOOD_TREE = {
    "core/include/retick/core/world.hpp": "#include <retick/core/detail/pool.hpp>\n#include <vector>",
    "core/include/retick/core/detail/pool.hpp": "",
    "core/internal/retick/core/detail/escape.hpp": "",
    "net/include/retick/net/session.hpp": "#include <retick/core/world.hpp>",
    "net/src/session/role.hpp": '#include "host/host.hpp"\n#include "client/client.hpp"',
    "net/src/host/host.hpp": '#include "host/lobby/relay.hpp"\n#include "rollback/log.hpp"',
    "net/src/host/lobby/relay.hpp": '#include "host/host.hpp"',
    "net/src/client/client.hpp": "#include <retick/net/session.hpp>",
    "net/src/rollback/log.hpp": "#include <retick/core/detail/escape.hpp>",
}


def check(files):
    with tempfile.TemporaryDirectory() as root:
        for name, text in files.items():
            path = Path(root, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        command = [sys.executable, Path(__file__).with_name("check.py"), root]
        return subprocess.run(command, capture_output=True, text=True, check=False)


class Layers(unittest.TestCase):
    def expect_fault(self, files, message):
        result = check(GOOD_TREE | files)
        self.assertEqual(result.returncode, 1)
        self.assertIn(message, result.stderr)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)

    def test_a_tree_that_includes_downwards_passes(self):
        result = check(GOOD_TREE)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_a_library_may_not_include_one_above_it(self):
        self.expect_fault(
            {"core/src/world.cpp": "\n#include <retick/net/session.hpp>"},
            "core/src/world.cpp:2: includes net/include/retick/net/session.hpp, but net is not below core",
        )

    def test_a_folder_may_not_include_one_above_it_however_the_path_is_written(self):
        for path in ('"session/role.hpp"', '"../session/role.hpp"', "<session/role.hpp>"):
            self.expect_fault(
                {"net/src/rollback/log.cpp": f"#include {path}"}, "net/src/session is not below net/src/rollback"
            )

    def test_a_subfolder_of_the_host_may_not_include_the_client(self):
        self.expect_fault(
            {"net/src/host/lobby/relay.cpp": '#include "client/client.hpp"'}, "net/src/client is not below net/src/host"
        )

    def test_a_transport_may_not_include_the_sessions_sources(self):
        self.expect_fault(
            {"net/transports/enet/host.cpp": '#include "rollback/log.hpp"'}, "net/src is not below net/transports"
        )

    def test_a_file_beside_the_folders_is_no_way_around_the_order(self):
        self.expect_fault(
            {"net/src/all.hpp": '#include "session/role.hpp"', "net/src/rollback/log.cpp": '#include "all.hpp"'},
            "net/src/all.hpp is not below net/src/rollback",
        )

    def test_an_installed_header_may_not_include_an_internal_one(self):
        self.expect_fault(
            {"core/include/retick/core/text.hpp": "#include <retick/core/detail/escape.hpp>"},
            "core/internal is not below core/include",
        )

    def test_an_unknown_folder_fails(self):
        self.expect_fault({"net/src/extras/a.cpp": ""}, "net/src/extras: this folder has no place")
        self.expect_fault({"audio/src/a.cpp": ""}, "audio: this folder has no place")

    def test_an_installed_header_that_no_public_one_reaches_fails(self):
        self.expect_fault({"core/include/retick/core/detail/spare.hpp": ""}, "spare.hpp: it is installed")

    def test_a_tree_without_sources_fails(self):
        self.assertEqual(check({}).returncode, 1)


if __name__ == "__main__":
    unittest.main()
