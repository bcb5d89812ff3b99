#include "window/window.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl2.h>

#include <filesystem>
#include <stdexcept>

#include "window/controls.hpp"
#include "window/panels.hpp"
#include "window/renderer.hpp"

namespace testbed {
namespace {

// In lines of text, so that the layout grows with the font.
constexpr float sidebar_width = 24.0F;
constexpr float readout_height = 11.0F;

class Window {
 public:
  Window() {
    if (glfwInit() == GLFW_TRUE) {
      glfwWindowHint(GLFW_SAMPLES, 4);
      glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
      handle_ = glfwCreateWindow(1280, 760, "unwedge testbed", nullptr, nullptr);
    }
    if (handle_ == nullptr) {
      const char* reason = nullptr;
      glfwGetError(&reason);
      const std::string message = std::string("cannot open a window: ") + (reason ? reason : "GLFW gives no reason");
      glfwTerminate();
      throw std::runtime_error(message);
    }
    glfwSetWindowSizeLimits(handle_, 800, 500, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() { glfwTerminate(); }

  GLFWwindow* handle() const { return handle_; }

 private:
  GLFWwindow* handle_ = nullptr;
};

void set_style(float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {12.0F, 10.0F};
  style.FramePadding = {8.0F, 4.0F};
  style.ItemSpacing = {6.0F, 5.0F};
  style.WindowBorderSize = 0.0F;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 4.0F;
  style.ScaleAllSizes(scale);
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, int r, int g, int b) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(r, g, b);
  };
  paint({ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}, 22, 27, 36);
  paint({ImGuiCol_Text}, 226, 232, 240);
  paint({ImGuiCol_TextDisabled}, 142, 154, 174);
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab}, 42, 51, 67);
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_TabHovered}, 58, 76, 112);
  paint({ImGuiCol_ButtonActive, ImGuiCol_TabActive, ImGuiCol_SliderGrab}, 44, 100, 215);
}

/// Where the desktop is scaled and the window's own coordinates are not, the interface must grow by itself.
float interface_scale(GLFWwindow* window) {
  float scale = 1.0F;
  int width = 1;
  int pixels = 1;
  glfwGetWindowContentScale(window, &scale, nullptr);
  glfwGetWindowSize(window, &width, nullptr);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  return pixels > width ? 1.0F : std::max(scale, 1.0F);
}

class Gui {
 public:
  explicit Gui(GLFWwindow* window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    const float scale = interface_scale(window);
    std::error_code ignored;
    if (std::filesystem::exists(UNWEDGE_TESTBED_FONT, ignored)) {
      io.Fonts->AddFontFromFileTTF(UNWEDGE_TESTBED_FONT, 15.0F * scale);
    } else {
      io.FontGlobalScale = scale;
    }
    set_style(scale);
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL2_Init();
  }
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui() {
    ImGui_ImplOpenGL2_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
  }
};

void begin_pane(const char* name, glm::vec2 corner, glm::vec2 size, ImGuiWindowFlags flags = 0) {
  ImGui::SetNextWindowPos({corner.x, corner.y});
  ImGui::SetNextWindowSize({size.x, size.y});
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

void lay_out(App& app, Typed& typed, glm::vec2 window) {
  const glm::vec2 taken = glm::round(ImGui::GetFontSize() * glm::vec2(sidebar_width, readout_height));
  app.camera.corner = {taken.x, 0.0F};
  app.camera.size = glm::max(window - taken, 1.0F);

  begin_pane("sidebar", {0.0F, 0.0F}, {taken.x, window.y});
  if (ImGui::BeginTabBar("tabs")) {
    for (const auto& [name, panel] : {std::pair{"Run", &run_panel}, std::pair{"Settings", &settings_panel}}) {
      if (!ImGui::BeginTabItem(name)) continue;
      panel(app, typed);
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }
  ImGui::End();

  begin_pane("readout", {taken.x, app.camera.size.y}, {app.camera.size.x, taken.y}, ImGuiWindowFlags_NoScrollbar);
  readout_panel(app.session());
  ImGui::End();
  overlay(app);
}

}  // namespace

void show_window(App& app) {
  const Window window;
  Controls controls(window.handle());
  const Gui gui(window.handle());
  Renderer renderer;
  Typed typed;
  while (glfwWindowShouldClose(window.handle()) == GLFW_FALSE) {
    if (glfwGetWindowAttrib(window.handle(), GLFW_ICONIFIED) == GLFW_TRUE) {
      glfwWaitEvents();
      continue;
    }
    glfwPollEvents();
    ImGui_ImplOpenGL2_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 size(io.DisplaySize.x, io.DisplaySize.y);
    controls.drive(app, io.DeltaTime);
    lay_out(app, typed, size);
    ImGui::Render();

    renderer.draw(app, size * io.DisplayFramebufferScale.x, io.DisplayFramebufferScale.x);
    ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window.handle());
  }
}

}  // namespace testbed
