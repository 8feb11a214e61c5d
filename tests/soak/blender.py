# Opens each mesh named after "--" as Blender's own importers do by default, and prints what Blender then holds.
import json
import sys

import bmesh
import bpy
import numpy

# Blender 3.4's glTF importer uses this alias, which NumPy 1.24 dropped.
numpy.bool = bool


def open_mesh(path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    importers = {"glb": bpy.ops.import_scene.gltf, "obj": bpy.ops.wm.obj_import, "stl": bpy.ops.wm.stl_import}
    importers[path[-3:]](filepath=path)
    (thing,) = bpy.context.scene.objects
    bpy.context.view_layer.update()
    mesh = bmesh.new()
    mesh.from_mesh(thing.data)
    mesh.transform(thing.matrix_world)
    mesh.normal_update()
    return thing, mesh


def color_at(thing, mesh, vertex):
    if not thing.active_material:
        return None
    (image,) = [node.image for node in thing.active_material.node_tree.nodes if node.type == "TEX_IMAGE"]
    width, height = image.size
    u, v = vertex.link_loops[0][mesh.loops.layers.uv.active].uv
    start = 4 * (int(v * height) * width + int(u * width))
    return [round(255 * part) for part in image.pixels[start : start + 3]]


for path in sys.argv[sys.argv.index("--") + 1 :]:
    thing, mesh = open_mesh(path)
    facts = {
        "vertices": [
            {"at": [round(part, 2) + 0 for part in vertex.co], "color": color_at(thing, mesh, vertex)}
            for vertex in mesh.verts
        ],
        "facesUp": all(face.normal.z > 0 for face in mesh.faces),
        "closed": all(edge.is_contiguous for edge in mesh.edges),
        "volume": mesh.calc_volume(signed=True),
    }
    print("facts", json.dumps(facts))
