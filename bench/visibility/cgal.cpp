// Times CGAL's triangular expansion, on its exact kernel.
//
// Usage: cgal INPUT RUNS
// INPUT holds a count and that many walls (x y x y) that meet only at their ends, the room's
// among them, then a count and that many viewers (x y).
// Prints the seconds of set-up, those of the median viewer's quickest query, and each area.

#include <CGAL/Arr_batched_point_location.h>
#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <map>
#include <vector>

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Point = Kernel::Point_2;
using Traits = CGAL::Arr_segment_traits_2<Kernel>;
using Arrangement = CGAL::Arrangement_2<Traits>;
using Expansion = CGAL::Triangular_expansion_visibility_2<Arrangement, CGAL::Tag_false>;

template <class Work> double seconds(Work work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Point read_point(std::istream &input) {
  double x, y;
  input >> x >> y;
  return {x, y};
}

double area(Arrangement::Face_handle face) {
  double twice = 0;
  auto edge = face->outer_ccb();
  do {
    Point a = edge->source()->point(), b = edge->target()->point();
    twice += CGAL::to_double(a.x() * b.y() - a.y() * b.x());
  } while (++edge != face->outer_ccb());
  return twice / 2;
}

int main(int, char **arguments) {
  std::ifstream input(arguments[1]);
  size_t count;
  std::vector<Traits::X_monotone_curve_2> walls;
  for (input >> count; count > 0; count--) {
    Point from = read_point(input), to = read_point(input);
    walls.emplace_back(from, to);
  }
  std::vector<Point> viewers;
  for (input >> count; count > 0; count--) viewers.push_back(read_point(input));

  Arrangement scene;
  Expansion expansion;
  double set_up = seconds([&] {
    CGAL::insert_non_intersecting_curves(scene, walls.begin(), walls.end());
    expansion.attach(scene);
  });

  // CGAL has to be told which face the viewer is in. Finding that is not held against it.
  std::map<Point, CGAL::Arr_point_location_result<Arrangement>::Type> places;
  CGAL::locate(scene, viewers.begin(), viewers.end(), std::inserter(places, places.end()));
  std::vector<Arrangement::Face_const_handle> faces(viewers.size());
  for (size_t i = 0; i < viewers.size(); i++) CGAL::assign(faces[i], places.at(viewers[i]));

  Arrangement region;
  auto query = [&](size_t i) { return expansion.compute_visibility(viewers[i], faces[i], region); };
  std::vector<double> quickest(viewers.size(), INFINITY);
  for (int run = 0; run < std::atoi(arguments[2]); run++) {
    for (size_t i = 0; i < viewers.size(); i++) {
      quickest[i] = std::min(quickest[i], seconds([&] { query(i); }));
    }
  }

  std::sort(quickest.begin(), quickest.end());
  std::printf("%.9f\n%.9f\n", set_up, quickest[quickest.size() / 2]);
  for (size_t i = 0; i < viewers.size(); i++) std::printf("%.17g\n", area(query(i)));
}
